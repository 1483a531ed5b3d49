// The script keeps no record of who wrote what, as bytecode has no room for one. So a definition counts as an earlier
// patch's if the script has its code more often than the original does.
#include "patch/clashes.h"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "patch/definitions.h"

namespace lupatch::patch {
namespace {

using PrintCounts = std::unordered_map<Print, size_t>;

PrintCounts countElements(const Script& script) {
    PrintCounts counts;
    for (NodeId id = 0; id < script.nodes.size(); ++id) {
        if (script[id].isElement()) ++counts[script.prints[id].exact];
    }
    return counts;
}

std::string causeOfClash(Definition::Type type) {
    switch (type) {
        case Definition::Type::Function: return "one function is defined twice";
        case Definition::Type::Key: return "one key of a table is defined twice";
        case Definition::Type::Branch: return "two branches test for the same";
        case Definition::Type::Row: return "two rows have the same key";
        default: return "one global is defined twice";
    }
}

class ClashFinder {
public:
    ClashFinder(const Script& original, const Script& before, const WovenScript& after,
                const std::vector<Definition>& definitions)
        : after_(after), inOriginal_(countElements(original)), inScript_(countElements(before)) {
        for (const Definition& definition : findDefinitions(original))
            ++assignmentsInOriginal_[targetOf(original, definition)];
        for (const Definition& definition : definitions) {
            if (definition.type != Definition::Type::Row || after.writerOf(definition.element) || isAdded(definition))
                continue;
            ++families_[definition.family].rows;
            families_[definition.family].keys.insert(definition.identity);
        }
    }

    /// The definitions all have one identity.
    void check(const std::vector<const Definition*>& definitions, std::vector<Clash>& clashes) {
        std::vector<const Definition*> written;
        std::unordered_set<Print> addedContents;
        size_t ofGame = 0;
        for (const Definition* definition : definitions) {
            if (after_.writerOf(definition->element)) {
                written.push_back(definition);
            } else if (isAdded(*definition)) {
                addedContents.insert(definition->content);
            } else {
                ++ofGame;
            }
        }
        const bool isReused = std::max({written.size(), addedContents.size(), ofGame}) > 1;
        for (const Definition* definition : written) {
            if (!addedContents.empty() && !addedContents.contains(definition->content) && counts(*definition, isReused))
                clashes.push_back({after_.writerOf(definition->element), causeOfClash(definition->type)});
        }
    }

private:
    struct Family {
        size_t rows = 0;
        std::unordered_set<Print> keys;
    };

    static Print targetOf(const Script& script, const Definition& definition) {
        return definition.type == Definition::Type::Row ? 0 : script.prints[definition.element].key;
    }

    bool isAdded(const Definition& definition) {
        const Print code = after_.script.prints[definition.element].exact;
        return inScript_[code] > inOriginal_[code];
    }

    /// False for what only looks like a definition: a scratch variable, or a call or item whose first word is no key.
    bool counts(const Definition& definition, bool isReused) {
        const size_t inOriginal = assignmentsInOriginal_[targetOf(after_.script, definition)];
        const Family& family = families_[definition.family];
        switch (definition.type) {
            case Definition::Type::Constant: return !isReused && inOriginal <= 1;
            case Definition::Type::OtherValue: return !isReused && inOriginal == 0;
            case Definition::Type::Key: return !isReused;
            // The game's own rows show whether it is a key. A few of the bears do share their names.
            case Definition::Type::Row: return family.rows > 1 && family.keys.size() * 2 > family.rows;
            default: return true;
        }
    }

    const WovenScript& after_;
    PrintCounts inOriginal_;
    PrintCounts inScript_;
    PrintCounts assignmentsInOriginal_;
    std::unordered_map<Print, Family> families_;
};

}  // namespace

std::vector<Clash> findClashes(std::string_view original, const Script& before, const WovenScript& after) {
    const std::vector<Definition> definitions = findDefinitions(after.script);
    std::map<Print, std::vector<const Definition*>> byIdentity;
    for (const Definition& definition : definitions) byIdentity[definition.identity].push_back(&definition);
    const auto isWritten = [&](const Definition* definition) { return after.writerOf(definition->element) != nullptr; };
    std::erase_if(byIdentity, [&](const auto& entry) {
        return std::ranges::none_of(entry.second, isWritten) || std::ranges::all_of(entry.second, isWritten);
    });
    if (byIdentity.empty()) return {};

    ClashFinder finder(Script(original), before, after, definitions);
    std::vector<Clash> clashes;
    for (const auto& entry : byIdentity) finder.check(entry.second, clashes);
    std::ranges::stable_sort(clashes, {}, &Clash::fit);
    const auto isSameHunk = [](const Clash& a, const Clash& b) { return a.fit == b.fit; };
    clashes.erase(std::unique(clashes.begin(), clashes.end(), isSameHunk), clashes.end());
    return clashes;
}

}  // namespace lupatch::patch
