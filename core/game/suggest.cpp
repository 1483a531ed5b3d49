#include "game/suggest.h"

#include <algorithm>
#include <numeric>
#include <utility>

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

bool hasSuggestion(std::string_view message) {
    return message.find(" Did you mean ") != std::string_view::npos;
}

}  // namespace lupatch
