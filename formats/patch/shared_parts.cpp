// Two patches share code only where one holds a whole group of the other's parts. Some equal statements are not
// enough: two mods that both wrap a function start with the same `local old = F`, and each needs its own.
#include "patch/shared_parts.h"

#include <algorithm>
#include <map>
#include <set>

namespace lupatch::patch {
namespace {

/// A part, and one of the elements that it writes.
using CodeAt = std::pair<size_t, size_t>;

/// The code of one patch, in which the parts of others are looked for. Each element is found only once.
class CodePool {
public:
    explicit CodePool(const ChosenParts& holder) : parts_(holder.patch->parts) {
        for (size_t part = 0; part < parts_.size(); ++part) {
            if (!(*holder.chosen)[part]) continue;
            for (size_t i = 0; i < parts_[part].code.size(); ++i) free_[keyOf(parts_[part], i)].emplace(part, i);
        }
    }

    void remove(size_t part) {
        for (size_t i = 0; i < parts_[part].code.size(); ++i) free_[keyOf(parts_[part], i)].erase({part, i});
    }

    /// Takes out each group of these parts that the pool holds, and gives where each of its parts starts in the pool.
    std::map<size_t, CodeAt> take(const ChosenParts& wanted) {
        std::map<size_t, std::vector<size_t>> groups;
        for (size_t part = 0; part < wanted.chosen->size(); ++part) {
            if ((*wanted.chosen)[part]) groups[wanted.patch->parts[part].group].push_back(part);
        }
        std::map<size_t, CodeAt> starts;
        for (const auto& entry : groups) {
            std::vector<CodeAt> taken;
            std::map<size_t, CodeAt> ofGroup;
            for (const size_t part : entry.second) {
                const size_t first = taken.size();
                if (!takePart(wanted.patch->parts[part], taken)) break;
                ofGroup[part] = taken[first];
            }
            if (ofGroup.size() == entry.second.size()) {
                starts.merge(ofGroup);
            } else {
                for (const CodeAt& at : taken) free_[keyOf(parts_[at.first], at.second)].insert(at);
            }
        }
        return starts;
    }

private:
    using Key = std::pair<NodeId, Print>;

    static Key keyOf(const Part& part, size_t element) { return {part.list, part.code[element]}; }

    bool takePart(const Part& part, std::vector<CodeAt>& taken) {
        CodeAt from;
        for (size_t i = 0; i < part.code.size(); ++i) {
            std::set<CodeAt>& candidates = free_[keyOf(part, i)];
            const auto found = std::find_if(candidates.lower_bound(from), candidates.end(), [&](const CodeAt& at) {
                return parts_[at.first].from <= part.from && part.to <= parts_[at.first].to;
            });
            if (found == candidates.end()) return false;
            from = taken.emplace_back(*found);
            candidates.erase(found);
        }
        return true;
    }

    const std::vector<Part>& parts_;
    std::map<Key, std::set<CodeAt>> free_;
};

}  // namespace

std::string patchOfSharedCode(std::span<const ChosenParts> earlier, const ChosenParts& later) {
    std::map<CodeAt, PartOfPatch> shared;
    CodePool ofLater(later);
    PartSet rest = *later.chosen;
    for (const ChosenParts& other : earlier) {
        for (const auto& entry : CodePool(other).take({later.patch, &rest})) {
            shared[{entry.first, 0}] = {later.patch, entry.first};
            rest[entry.first] = false;
            ofLater.remove(entry.first);
        }
    }
    // The latest comes first, as it may itself hold those before it.
    for (auto other = earlier.rbegin(); other != earlier.rend(); ++other) {
        for (const auto& [part, start] : ofLater.take(*other)) shared[start] = {other->patch, part};
    }
    std::vector<PartOfPatch> parts;
    parts.reserve(shared.size());
    for (const auto& entry : shared) parts.push_back(entry.second);
    return patchOfParts(parts);
}

}  // namespace lupatch::patch
