// Turns an edited decompilation back into bytecode, and keeps the original of every function that was not edited.
//
// Both the edited text and the untouched decompilation are compiled. Their functions are paired level by level: first
// those that are the same throughout, then those whose own instructions are the same, and then the rest in order. A
// function counts as unedited when it compiles to the same as its partner, so comments, layout and the names of locals
// are free to change. It is then replaced by the original, which is how an inexact function survives an edit elsewhere.
// Each inexact function that could not be kept is counted, so that it is never shipped silently.
#include "decompiler/recompile.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/error.h"
#include "decompiler/decompile.h"
#include "lua/compare.h"

namespace lupatch::decompiler {
namespace {

bool sameThroughout(const lua::Function& a, const lua::Function& b) {
    return lua::sameInstructions(a, b) && std::ranges::equal(a.children, b.children, sameThroughout);
}

/// Returns for each function of `after` the index of its partner in `before`, or -1 for one that was added.
std::vector<int> pairUp(const std::vector<lua::Function>& before, const std::vector<lua::Function>& after) {
    std::vector<int> partner(after.size(), -1);
    std::set<int> free;
    for (int i = 0; i < std::ssize(before); ++i) free.insert(i);
    const auto pairBy = [&](auto&& matches) {
        for (size_t i = 0; i < after.size(); ++i) {
            if (partner[i] >= 0) continue;
            const auto own = free.find(static_cast<int>(i));
            const auto fits = [&](int old) { return matches(before[old], after[i]); };
            const auto found = own != free.end() && fits(*own) ? own : std::ranges::find_if(free, fits);
            if (found != free.end()) partner[i] = free.extract(found).value();
        }
    };
    pairBy(sameThroughout);
    pairBy([](const auto& a, const auto& b) { return lua::sameInstructions(a, b); });
    pairBy([](const auto& a, const auto& b) { return a.children.empty() == b.children.empty(); });
    return partner;
}

class Merger {
public:
    Merger(const lua::Function& main, const std::vector<bool>& exact) {
        size_t number = 0;
        lua::forEachFunction(main, [&](const lua::Function& function) {
            if (!exact[number++]) inexactNotKept_.insert(&function);
        });
    }

    /// `mayKeepInexact` is false below an inexact function that was compiled anew, whose upvalues may be in another
    /// order.
    void merge(const lua::Function& original, const lua::Function& untouched, lua::Function& edited,
               bool mayKeepInexact) {
        const bool isInexact = inexactNotKept_.contains(&original);
        const bool keeps = lua::sameInstructions(untouched, edited) && (mayKeepInexact || !isInexact);
        const std::vector<int> partner = pairUp(untouched.children, edited.children);
        for (size_t i = 0; i < partner.size(); ++i) {
            if (partner[i] >= 0)
                merge(original.children.at(partner[i]), untouched.children[partner[i]], edited.children[i],
                      keeps || !isInexact);
        }
        if (!keeps) return;
        std::vector<lua::Function> children = std::move(edited.children);
        edited = original;
        edited.children = std::move(children);
        inexactNotKept_.erase(&original);
    }

    size_t inexactLost() const { return inexactNotKept_.size(); }

private:
    std::set<const lua::Function*> inexactNotKept_;
};

}  // namespace

Recompiled recompile(const lua::Chunk& original, const Decompiled& shown, std::string_view source) {
    Recompiled result{compileLike(original, source)};
    Merger merger(original.main, shown.exact);
    std::optional<lua::Chunk> untouched;
    try {
        untouched = compileLike(original, shown.text);
    } catch (const Error&) {
        // Then every function is inexact, and none can be kept.
    }
    if (untouched) merger.merge(original.main, untouched->main, result.chunk.main, true);
    result.inexactEdited = merger.inexactLost();
    return result;
}

}  // namespace lupatch::decompiler
