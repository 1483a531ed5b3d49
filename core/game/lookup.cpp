#include "game/lookup.h"

#include <algorithm>
#include <numeric>

#include "base/encoding.h"
#include "base/text.h"
#include "tables/cell_lookup.h"

namespace lupatch {
namespace {

size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < b.size(); ++j) {
            diagonal =
                std::exchange(row[j + 1], std::min({row[j] + 1, row[j + 1] + 1, diagonal + (letter == b[j] ? 0 : 1)}));
        }
    }
    return row.back();
}

std::span<const Value> reachable(const Game& game, bool all) {
    return all ? std::span(game.values()) : game.scoringValues();
}

std::vector<const Value*> valuesMatching(const Game& game, std::span<const Value> values, std::string_view pattern) {
    std::vector<const Value*> matches;
    const std::string omitted = game.topFolder().omittedPrefix();
    for (const Value& value : values) {
        const bool matchesWithTopFolder =
            !omitted.empty() && value.hasFoldersInName() && matchesPattern(pattern, omitted + value.name());
        if (matchesWithTopFolder || matchesPattern(pattern, value.name())) matches.push_back(&value);
    }
    return matches;
}

[[noreturn]] void failUnknown(const Game& game, const std::string& name, bool all) {
    if (!all && !valuesMatching(game, game.values(), isPattern(name) ? name : name + ".*").empty()) {
        failWith(Remedy::ReachAll, "no scoring value matches '{}', but other numbers do", printable(name));
    }
    std::vector<std::string_view> names;
    for (const Value& value : reachable(game, all)) names.push_back(value.name());
    std::string hint = suggestFrom(replaceAll(replaceAll(name, ".*", ""), "*", ""), names);
    if (const Table* table = tableInName(game, name)) {
        // Tables such as `combo` have the names of scoring values, and a near one of those is the better hint.
        const bool isAlsoScoringName = !valuesMatching(game, game.scoringValues(), table->name + ".*").empty();
        if (hint.empty() || !isAlsoScoringName) failUnknownCell(game, *table, name);
    } else if (hint.empty() && name.find('.') != std::string::npos) {
        std::vector<std::string_view> tables;
        for (const Table* other : game.tables().all()) tables.push_back(other->name);
        hint = replaceAll(suggestFrom(name.substr(0, name.find('.')), tables), "mean", "mean the table");
    }
    failWith(hint.empty() ? Remedy::ListValues : Remedy::None, "no value {} '{}'.{}",
             isPattern(name) ? "matches" : "is named", printable(name), hint);
}

Match matchOf(const Value& value) {
    return {value.name(), value.copies, std::nullopt};
}

Match matchOf(const Cell& cell) {
    if (cell.copies().empty()) fail("{} has no value: the script does not write that cell", cell.name());
    return {cell.name(), cell.copies(), cell};
}

const Value& numberOf(const Game& game, const Match& match) {
    const Use& use = *match.copies[0].use;
    const Value* value = use.type == DatumType::Number ? game.find(use.name) : nullptr;
    if (!value) fail("{} is a {}, and a number is needed here", match.name, typeName(use.type));
    return *value;
}

bool namesFile(std::string_view typed, std::string_view fileName) {
    std::string pattern = replaceAll(std::string(typed), "\\", "/");

    const bool anchored = pattern.starts_with("./");
    if (anchored) pattern.erase(0, 2);
    const size_t slash = fileName.rfind('/') + 1;
    const std::string_view bare = fileName.substr(0, slash + stemOf(fileName).size());
    return std::ranges::any_of(std::array{fileName, bare}, [&](std::string_view name) {
        return matchesPattern(pattern, name) || (!anchored && matchesPattern(pattern, name.substr(slash)));
    });
}

}  // namespace

std::string suggestFrom(std::string_view typed, const std::vector<std::string_view>& candidates) {
    constexpr size_t kMostSuggestions = 3;
    constexpr size_t kLongestTyped = 200;
    const std::string word = lowerCase(typed.substr(0, kLongestTyped));
    const auto dots = static_cast<size_t>(std::ranges::count(word, '.'));
    std::vector<std::pair<size_t, std::string_view>> near;
    for (const std::string_view candidate : candidates) {
        const std::string lower = lowerCase(candidate);
        // A short name is compared with as many parts as it has.
        const std::vector<std::string_view> parts = split(lower, '.');
        const std::string_view last = parts[std::min(dots, parts.size() - 1)];
        const std::string_view start(lower.data(), last.data() + last.size());
        size_t distance = editDistance(word, start) + (dots != 0 && start.size() < lower.size() ? 1 : 0);
        if (word.size() >= 3 && lower.find(word) != std::string::npos) distance = std::min<size_t>(distance, 2);
        if (distance <= std::max<size_t>(2, word.size() / 4)) near.emplace_back(distance, candidate);
    }
    std::ranges::stable_sort(near, {}, [](const auto& entry) { return entry.first; });
    std::vector<std::string> names;
    for (const auto& [distance, name] : near) {
        if (names.size() < kMostSuggestions && distance <= near[0].first + 1 && std::ranges::count(names, name) == 0)
            names.emplace_back(name);
    }
    return names.empty() ? "" : " Did you mean " + join(names, " or ") + "?";
}

Match findName(const Game& game, std::string_view name, bool all) {
    const std::string lower = lowerCase(trim(name));
    if (const Value* exact = game.find(lower)) return matchOf(*exact);
    const std::string pattern = isPattern(lower) ? lower : lower + ".*";
    std::vector<const Value*> values = valuesMatching(game, game.scoringValues(), pattern);
    if (values.empty() && all) values = valuesMatching(game, game.values(), pattern);
    if (values.size() == 1) return matchOf(*values[0]);
    if (const std::optional<Cell> cell = findCell(game, lower)) return matchOf(*cell);

    const std::vector<Cell> cells = values.empty() ? matchCells(game, pattern) : std::vector<Cell>();
    if (cells.size() == 1) return matchOf(cells[0]);
    std::vector<std::string> names;
    for (const Value* value : values) names.push_back(value->name());
    for (const Cell& cell : cells) names.push_back(cell.name());
    if (names.empty()) failUnknown(game, lower, all);
    fail("'{}' is ambiguous: it could be {}. Name one of them{}", lower, listSome(names),
         isPattern(lower) ? "" : ", or all with '" + pattern + "'");
}

std::vector<Match> matchNames(const Game& game, std::string_view pattern, bool all) {
    const std::string lower = lowerCase(trim(pattern));
    const std::string below = isPattern(lower) ? lower : lower + ".*";
    std::vector<Match> matches;
    if (const Value* exact = game.find(lower)) matches.push_back(matchOf(*exact));
    for (const Value* value : valuesMatching(game, reachable(game, all), below)) matches.push_back(matchOf(*value));
    if (!matches.empty()) return matches;

    if (const std::optional<Cell> exact = findCell(game, lower)) return {matchOf(*exact)};
    for (const Cell& cell : matchCells(game, below)) matches.push_back(matchOf(cell));
    if (matches.empty()) failUnknown(game, lower, all);
    return matches;
}

const Value& findValue(const Game& game, std::string_view name, bool all) {
    return numberOf(game, findName(game, name, all));
}

std::vector<const Value*> matchValues(const Game& game, std::string_view pattern, bool all) {
    const std::vector<Match> matches = matchNames(game, pattern, all);
    std::vector<const Value*> values;
    for (const Match& match : matches) {
        if (match.copies[0].use->type == DatumType::Number) values.push_back(&numberOf(game, match));
    }
    if (values.empty()) numberOf(game, matches[0]);
    return values;
}

std::span<const Copy> copiesLike(const Game& game, const Copy& copy) {
    const bool isNamed = copy.use->type == DatumType::Number || copy.use->type == DatumType::Text;
    if (const Value* value = isNamed ? game.find(copy.use->name) : nullptr) return value->copies;
    const std::optional<Cell> cell = game.tables().cellOf(copy);
    return cell ? std::span(cell->copies()) : std::span<const Copy>();
}

std::string nameOf(const Game& game, const Copy& copy) {
    const bool isNamed = copy.use->type == DatumType::Number || copy.use->type == DatumType::Text;
    const std::optional<Cell> cell = isNamed ? std::nullopt : game.tables().cellOf(copy);
    return cell ? cell->name() : copy.use->name;
}

bool FileFilter::admits(std::string_view fileName) const {
    const auto names = [&](const std::string& typed) { return namesFile(typed, fileName); };
    return (only.empty() || std::ranges::any_of(only, names)) && std::ranges::none_of(except, names);
}

void FileFilter::requireKnown(const std::vector<std::string_view>& fileNames) const {
    for (const auto* list : {&only, &except}) {
        for (const std::string& typed : *list) {
            if (std::ranges::any_of(fileNames, [&](std::string_view name) { return namesFile(typed, name); })) continue;
            std::vector<std::string_view> stems(fileNames.size());
            std::ranges::transform(fileNames, stems.begin(), stemOf);
            fail("'{}' matches no container.{}", printable(typed), suggestFrom(stemOf(typed), stems));
        }
    }
}

void FileFilter::requireKnown(const Game& game) const {
    std::vector<std::string_view> names;
    for (const GameFile& file : game.files()) names.push_back(file.name);
    requireKnown(names);
}

}  // namespace lupatch
