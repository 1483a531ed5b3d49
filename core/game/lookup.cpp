#include "game/lookup.h"

#include <algorithm>
#include <numeric>

#include "base/encoding.h"
#include "base/text.h"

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
    const std::string hint = suggestFrom(replaceAll(replaceAll(name, ".*", ""), "*", ""), names);
    failWith(hint.empty() ? Remedy::ListValues : Remedy::None, "no value {} '{}'.{}",
             isPattern(name) ? "matches" : "is named", printable(name), hint);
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

const Value& findValue(const Game& game, std::string_view name, bool all) {
    const std::string lower = lowerCase(trim(name));
    if (const Value* exact = game.find(lower)) return *exact;
    const std::string pattern = isPattern(lower) ? lower : lower + ".*";
    std::vector<const Value*> matches = valuesMatching(game, game.scoringValues(), pattern);
    if (matches.empty() && all) matches = valuesMatching(game, game.values(), pattern);
    if (matches.empty()) failUnknown(game, lower, all);
    if (matches.size() == 1) return *matches[0];
    std::vector<std::string> names;
    names.reserve(matches.size());
    for (const Value* match : matches) names.push_back(match->name());
    fail("'{}' is ambiguous: it could be {}. Name one of them{}", lower, listSome(names),
         isPattern(lower) ? "" : ", or all with '" + pattern + "'");
}

std::vector<const Value*> matchValues(const Game& game, std::string_view pattern, bool all) {
    const std::string lower = lowerCase(trim(pattern));
    std::vector<const Value*> matches =
        valuesMatching(game, reachable(game, all), isPattern(lower) ? lower : lower + ".*");
    if (const Value* exact = game.find(lower)) matches.insert(matches.begin(), exact);
    if (matches.empty()) failUnknown(game, lower, all);
    return matches;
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
