#include "game/gather_values.h"

#include "base/text.h"

namespace lupatch {
namespace {

class ValueGatherer {
public:
    explicit ValueGatherer(ValueChoice choice) : choice_(choice) {}

    void add(const GameFile& file, const Script& script) {
        const std::span<const Use> uses =
            choice_ == ValueChoice::Scoring ? script.values.leadingUses() : std::span(script.values->uses);
        if (uses.empty()) return;
        const Script* original = file.originalOf(script);
        const bool unchanged = original && original->digest == script.digest && original->places == script.places;
        const std::vector<const Use*> originals =
            unchanged ? std::vector<const Use*>() : originalUses(script, original);
        for (const auto& [use, value] : valuesOf(script, uses))
            found_[value].copies.push_back({&file, &script, &uses[use], unchanged ? &uses[use] : originals[use]});
    }

    std::unordered_map<std::string_view, const Value*> finish(const Catalog& catalog, std::vector<Value>& values) {
        std::unordered_map<std::string_view, const Value*> byName(found_.size());
        for (const SortKey& key : sortedKeys(catalog)) {
            const Value& value = values.emplace_back(std::move(found_[key.index]));
            byName.emplace(value.name(), &value);
        }
        return byName;
    }

private:
    /// The positions of a use in its script, and of its value among those found.
    struct UseOfValue {
        size_t use;
        size_t value;
    };

    struct SortKey {
        bool isPlainNumber;
        size_t groupRank;
        size_t scriptRank;
        size_t index;
    };

    /// The names of identical scripts are looked up once.
    const std::vector<UseOfValue>& valuesOf(const Script& script, std::span<const Use> uses) {
        const auto [entry, isNew] = valuesOfScript_.try_emplace(script.values.identity());
        for (size_t i = 0; isNew && i < uses.size(); ++i) {
            if (choice_ != ValueChoice::All && isScoring(uses[i].role) != (choice_ == ValueChoice::Scoring)) continue;
            const size_t value = indexOfName_.try_emplace(uses[i].name, found_.size()).first->second;
            if (value == found_.size()) found_.emplace_back();
            entry->second.push_back({i, value});
        }
        return entry->second;
    }

    std::vector<SortKey> sortedKeys(const Catalog& catalog) const {
        const auto scriptOf = [&](size_t i) { return found_[i].copies[0].script; };
        const auto startsScript = [&](size_t i) { return i == 0 || scriptOf(i - 1) != scriptOf(i); };
        std::map<std::string_view, size_t, decltype(&naturalLess)> rankOfScript(naturalLess);
        for (size_t i = 0; i < found_.size(); ++i) {
            if (startsScript(i)) rankOfScript.try_emplace(scriptOf(i)->name);
        }
        size_t rank = 0;
        for (auto& entry : rankOfScript) entry.second = rank++;

        std::vector<SortKey> keys;
        for (size_t i = 0; i < found_.size(); ++i) {
            const bool scoring = found_[i].isScoring();
            keys.push_back({!scoring, scoring ? catalog.rankOfGroup(found_[i].use().group) : 0,
                            startsScript(i) ? rankOfScript[scriptOf(i)->name] : keys.back().scriptRank, i});
        }
        std::ranges::stable_sort(
            keys, {}, [](const SortKey& key) { return std::tuple(key.isPlainNumber, key.groupRank, key.scriptRank); });
        return keys;
    }

    ValueChoice choice_;
    std::vector<Value> found_;
    std::unordered_map<std::string_view, size_t> indexOfName_;
    std::unordered_map<const void*, std::vector<UseOfValue>> valuesOfScript_;
};

}  // namespace

std::unordered_map<std::string_view, const Value*> gatherValues(const std::vector<GameFile>& files,
                                                                const Catalog& catalog, ValueChoice choice,
                                                                std::vector<Value>& values) {
    ValueGatherer gatherer(choice);
    for (const GameFile& file : files) {
        for (const Script& script : file.scripts) gatherer.add(file, script);
    }
    return gatherer.finish(catalog, values);
}

}  // namespace lupatch
