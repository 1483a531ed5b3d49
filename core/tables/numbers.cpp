#include "tables/numbers.h"

#include <unordered_set>

#include "base/text.h"

namespace lupatch {
namespace {

enum class NumberChoice : uint8_t { Scoring, Others, All };

/// Puts the uses of all scripts together by their names.
class NumberGatherer {
public:
    explicit NumberGatherer(NumberChoice choice) : choice_(choice) {}

    void add(const GameFile& file, const Script& script) {
        const std::span<const Use> uses =
            choice_ == NumberChoice::Scoring ? script.values.leadingUses() : std::span(script.values->uses);
        if (uses.empty()) return;
        const Script* original = file.originalOf(script);
        const bool unchanged = original && original->digest == script.digest && original->places == script.places;
        const std::vector<const Use*> originals =
            unchanged ? std::vector<const Use*>() : originalUses(script, original);
        for (const auto& [use, value] : valuesOf(script, uses))
            found_[value].push_back({&file, &script, &uses[use], unchanged ? &uses[use] : originals[use]});
    }

    std::vector<std::vector<Copy>> finish(const Catalog& catalog) {
        std::vector<std::vector<Copy>> numbers;
        for (const SortKey& key : sortedKeys(catalog)) numbers.push_back(std::move(found_[key.index]));
        return numbers;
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
            if (choice_ != NumberChoice::All && isScoring(uses[i].role) != (choice_ == NumberChoice::Scoring)) continue;
            const size_t value = indexOfName_.try_emplace(uses[i].name, found_.size()).first->second;
            if (value == found_.size()) found_.emplace_back();
            entry->second.push_back({i, value});
        }
        return entry->second;
    }

    std::vector<SortKey> sortedKeys(const Catalog& catalog) const {
        const auto scriptOf = [&](size_t i) { return found_[i][0].script; };
        const auto startsScript = [&](size_t i) { return i == 0 || scriptOf(i - 1) != scriptOf(i); };
        std::map<std::string_view, size_t, decltype(&naturalLess)> rankOfScript(naturalLess);
        for (size_t i = 0; i < found_.size(); ++i) {
            if (startsScript(i)) rankOfScript.try_emplace(scriptOf(i)->name);
        }
        size_t rank = 0;
        for (auto& entry : rankOfScript) entry.second = rank++;

        std::vector<SortKey> keys;
        for (size_t i = 0; i < found_.size(); ++i) {
            const bool scoring = isScoring(found_[i][0].use->role);
            keys.push_back({!scoring, scoring ? catalog.rankOfGroup(found_[i][0].use->group) : 0,
                            startsScript(i) ? rankOfScript[scriptOf(i)->name] : keys.back().scriptRank, i});
        }
        std::ranges::stable_sort(
            keys, {}, [](const SortKey& key) { return std::tuple(key.isPlainNumber, key.groupRank, key.scriptRank); });
        return keys;
    }

    NumberChoice choice_;
    std::vector<std::vector<Copy>> found_;
    std::unordered_map<std::string_view, size_t> indexOfName_;
    std::unordered_map<const void*, std::vector<UseOfValue>> valuesOfScript_;
};

/// The copies of each number, in the game's order.
std::vector<std::vector<Copy>> gatherNumbers(const Game& game, NumberChoice choice) {
    NumberGatherer gatherer(choice);
    for (const GameFile& file : game.files()) {
        for (const Script& script : file.scripts) gatherer.add(file, script);
    }
    return gatherer.finish(game.catalog());
}

std::vector<uint64_t> hashesOfOtherNames(const Game& game) {
    std::unordered_set<const void*> seen;
    std::vector<uint64_t> hashes;
    for (const GameFile& file : game.files()) {
        for (const Script& script : file.scripts) {
            const std::vector<uint64_t>& names = script.values.outline().otherNames;
            if (seen.insert(script.values.identity()).second) hashes.insert(hashes.end(), names.begin(), names.end());
        }
    }
    return hashes;
}

}  // namespace

Numbers::Numbers(const Game& game) : game_(game) {
    std::vector<std::vector<Copy>> numbers = gatherNumbers(game, NumberChoice::Scoring);
    // One name can be a scoring value in one script and a plain number in another. Those are copies of one number.
    std::unordered_set<uint64_t> scoringNames;
    for (const std::vector<Copy>& copies : numbers) scoringNames.insert(shortHashOf(asBytes(copies[0].use->name)));
    if (std::ranges::any_of(hashesOfOtherNames(game), [&](uint64_t name) { return scoringNames.contains(name); })) {
        numbers = gatherNumbers(game, NumberChoice::All);
        const auto firstOther = std::ranges::find_if(
            numbers, [](const std::vector<Copy>& copies) { return !isScoring(copies[0].use->role); });
        others_.get([&] { return listOf({firstOther, numbers.end()}); });
        numbers.erase(firstOther, numbers.end());
    }
    scoring_ = listOf(std::move(numbers));
}

Numbers::List Numbers::listOf(std::vector<std::vector<Copy>> numbers) const {
    Table table{.origin = Table::Origin::Numbers, .columns = {{"value"}}, .game = &game_};
    table.rows.reserve(numbers.size());
    for (std::vector<Copy>& copies : numbers) {
        TableRow& row = table.rows.emplace_back(TableRow{.name = copies[0].use->name, .hasKey = false});
        row.cells.push_back({std::move(copies)});
    }
    List list{std::make_shared<const Table>(std::move(table))};
    list.cells = cellsOf(*list.table);
    list.byName.reserve(list.cells.size());
    for (const Cell& cell : list.cells) list.byName.emplace(cell.row->name, cell);
    return list;
}

const Numbers::List& Numbers::others() const {
    return others_.get([this] { return listOf(gatherNumbers(game_, NumberChoice::Others)); });
}

std::vector<Cell> Numbers::all() const {
    std::vector<Cell> cells = scoring_.cells;
    cells.insert(cells.end(), others().cells.begin(), others().cells.end());
    return cells;
}

std::optional<Cell> Numbers::find(std::string_view name) const {
    if (const auto found = scoring_.byName.find(name); found != scoring_.byName.end()) return found->second;
    const std::vector<uint64_t>& otherNames = otherNames_.get([this] {
        std::vector<uint64_t> hashes = hashesOfOtherNames(game_);
        std::ranges::sort(hashes);
        return hashes;
    });
    if (!std::ranges::binary_search(otherNames, shortHashOf(asBytes(name)))) return std::nullopt;
    const auto found = others().byName.find(name);
    return found == others().byName.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace lupatch
