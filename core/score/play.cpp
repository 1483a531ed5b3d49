#include "score/play.h"

#include <cmath>
#include <limits>

#include "base/encoding.h"
#include "base/error.h"
#include "base/number.h"
#include "base/text.h"
#include "platform/text_lines.h"

namespace lupatch::score {
namespace {

constexpr int kPlayVersion = 1;
constexpr double kMostRepeats = 1e9;

std::vector<std::string> playWords(std::string_view line) {
    const std::string spaced = replaceAll(
        replaceAll(replaceAll(lowerCase(line.substr(0, line.find('#'))), "\t", " "), "\xC2\xA0", " "), "*", " x");
    std::vector<std::string> words;
    for (const std::string_view word : split(spaced, ' ')) {
        if (!word.empty() && word != "x") words.emplace_back(word);
    }
    return words;
}

/// 3, x3 or 3x.
std::optional<uint64_t> repeatCount(std::string_view word) {
    if (word.starts_with('x')) word.remove_prefix(1);
    if (word.ends_with('x')) word.remove_suffix(1);
    if (word.empty() || word.find_first_not_of("0123456789+-.,") != std::string_view::npos) return std::nullopt;
    const double count = isAllDigits(word) ? Number::parse(word).value().asDouble() : 0;
    if (count < 1 || count > kMostRepeats)
        fail("'{}' is no repeat count; expected a whole number from 1 to {:.0f}", word, kMostRepeats);
    return static_cast<uint64_t>(count);
}

double waitSeconds(std::string_view word) {
    const auto seconds = Number::parse(word.substr(0, word.size() - (word.ends_with('s') ? 1 : 0)));
    if (!seconds || seconds->isNegative() || !std::isfinite(seconds->asDouble())) {
        fail("'wait' needs its seconds, as in 'wait 2.5', but got '{}'", printable(word));
    }
    return seconds->asDouble();
}

double seenTotal(std::string_view word) {
    const auto total = Number::parse(word);
    if (!total || !(std::abs(total->asDouble()) <= std::numeric_limits<float>::max())) {
        fail("'seen' needs the total as a plain number with no separators, as in 'seen 12500', but got '{}'",
             printable(word));
    }
    return total->asDouble();
}

}  // namespace

std::string PlayStep::text() const {
    if (type == Type::Seen) return "seen " + plainFigure(total);
    if (type != Type::Event) return type == Type::Reset ? "reset" : "wait " + plainFigure(seconds);
    return count == 1 ? event : fmt::format("{} x{}", event, count);
}

Play parsePlayLine(std::string_view line) {
    const std::string_view code = trim(line.substr(0, line.find('#')));
    if (code.ends_with('*')) fail("'{}' is a pattern, but a play needs each event by its name", printable(code));
    const std::vector<std::string> words = playWords(line);
    if (words.size() == 2 && words[0] == "version" && isAllDigits(words[1])) {
        if (words[1] != std::to_string(kPlayVersion))
            fail("this play has version {} and needs a newer lupatch", words[1]);
        return {};
    }
    Play play;
    size_t next = 0;
    const auto takeCount = [&] {
        const auto count = next < words.size() ? repeatCount(words[next]) : std::nullopt;
        next += count ? 1 : 0;
        return count;
    };
    while (next < words.size()) {
        const auto leading = play.empty() ? takeCount() : std::nullopt;
        const std::string word = next < words.size() ? words[next++] : "";
        if (word.empty() || repeatCount(word) || (leading && (word == "wait" || word == "reset" || word == "seen"))) {
            fail("a repeat count needs one event, as in 'insane.cop x3'");
        }
        if (word == "reset") {
            play.push_back({PlayStep::Type::Reset});
        } else if (word == "seen") {
            play.push_back(
                {.type = PlayStep::Type::Seen, .total = seenTotal(next < words.size() ? words[next++] : "")});
            // A total that is written as "12 500" must not pass for 12.
            if (next < words.size() && isAllDigits(words[next])) seenTotal(words[next - 1] + " " + words[next]);
        } else if (word == "wait") {
            play.push_back(
                {.type = PlayStep::Type::Wait, .seconds = waitSeconds(next < words.size() ? words[next++] : "")});
        } else {
            play.push_back({PlayStep::Type::Event, word, leading ? *leading : takeCount().value_or(1)});
        }
    }
    return play;
}

void readPlay(const fs::path& path, const TakeStep& take) {
    forEachLine(path, [&](std::string_view line, size_t number) {
        try {
            for (const PlayStep& step : parsePlayLine(line)) take(step);
        } catch (const Error& error) {
            fail("line {}: {}", number, error.what());
        }
    });
}

std::string playText(const Play& play) {
    std::string text = fmt::format("version {}\n", kPlayVersion);
    for (const PlayStep& step : play) text += step.text() + "\n";
    return text;
}

}  // namespace lupatch::score
