// The stored form of a place: steps joined by `/`, each
// `[!]clue.clue[~family.position.count.previous.next][^landmark.landmark^clue.clue][:part]`.
#include <fmt/format.h>

#include <charconv>

#include "base/text.h"
#include "patch/place.h"

namespace lupatch::patch {
namespace {

constexpr std::string_view kTopPlace = "top";

std::string neighbourText(Print print) {
    return print == 0 ? "-" : printText(print);
}

std::optional<Print> parseNeighbour(std::string_view text) {
    return text == "-" ? 0 : parsePrint(text);
}

std::optional<size_t> parseCount(std::string_view text) {
    uint32_t count = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return count;
}

std::optional<Rank> parseRank(std::string_view text) {
    const std::vector<std::string_view> words = split(text, '.');
    if (words.size() != 5) return std::nullopt;
    const auto family = parsePrint(words[0]);
    const auto position = parseCount(words[1]);
    const auto count = parseCount(words[2]);
    const auto previous = parseNeighbour(words[3]);
    const auto next = parseNeighbour(words[4]);
    if (!family || !position || !count || !previous || !next || *position >= *count) return std::nullopt;
    return Rank{*family, *position, *count, *previous, *next};
}

std::optional<Step> parseStep(std::string_view text) {
    Step step;
    step.isOnlyOne = text.starts_with('!');
    if (step.isOnlyOne) text.remove_prefix(1);
    if (const size_t colon = text.find(':'); colon != std::string_view::npos) {
        step.part = parseCount(text.substr(colon + 1));
        if (!step.part) return std::nullopt;
        text = text.substr(0, colon);
    }
    if (const size_t caret = text.find('^'); caret != std::string_view::npos) {
        const std::vector<std::string_view> halves = split(text.substr(caret + 1), '^');
        if (halves.size() != 2) return std::nullopt;
        step.landmarks = parsePrints(halves[0]);
        step.cluesInGroup = parsePrints(halves[1]);
        if (step.landmarks.empty() || step.cluesInGroup.empty()) return std::nullopt;
        text = text.substr(0, caret);
    }
    if (const size_t tilde = text.find('~'); tilde != std::string_view::npos) {
        step.rank = parseRank(text.substr(tilde + 1));
        if (!step.rank) return std::nullopt;
        text = text.substr(0, tilde);
    }
    step.clues = parsePrints(text);
    if (step.clues.empty()) return std::nullopt;
    return step;
}

}  // namespace

std::string printsText(const std::vector<Print>& prints) {
    std::string text;
    for (const Print print : prints) text += (text.empty() ? "" : ".") + printText(print);
    return text;
}

std::vector<Print> parsePrints(std::string_view text) {
    std::vector<Print> prints;
    for (const std::string_view word : split(text, '.')) {
        const std::optional<Print> print = parsePrint(word);
        if (!print) return {};
        prints.push_back(*print);
    }
    return prints;
}

std::string placeText(const Address& place) {
    std::vector<std::string> steps;
    for (const Step& step : place) {
        std::string text = (step.isOnlyOne ? "!" : "") + printsText(step.clues);
        if (step.rank) {
            text += fmt::format("~{}.{}.{}.{}.{}", printText(step.rank->family), step.rank->position, step.rank->count,
                                neighbourText(step.rank->previous), neighbourText(step.rank->next));
        }
        if (!step.landmarks.empty())
            text += fmt::format("^{}^{}", printsText(step.landmarks), printsText(step.cluesInGroup));
        if (step.part) text += fmt::format(":{}", *step.part);
        steps.push_back(std::move(text));
    }
    return place.empty() ? std::string(kTopPlace) : join(steps, "/");
}

std::optional<Address> parsePlace(std::string_view text) {
    Address place;
    if (text == kTopPlace) return place;
    for (const std::string_view word : split(text, '/')) {
        auto step = parseStep(word);
        if (!step || (!place.empty() && !place.back().part)) return std::nullopt;
        place.push_back(std::move(*step));
    }
    if (place.empty()) return std::nullopt;
    return place;
}

}  // namespace lupatch::patch
