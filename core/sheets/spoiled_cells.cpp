#include "sheets/spoiled_cells.h"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <set>
#include <vector>

#include "base/encoding.h"
#include "base/error.h"
#include "base/text.h"
#include "change/new_value.h"

namespace lupatch {
namespace {

using Letters = std::vector<std::string_view>;

Letters lettersOf(std::string_view text) {
    Letters letters;
    for (size_t at = 0; at < text.size(); at += letters.back().size())
        letters.push_back(text.substr(at, characterEnd(text, at) - at));
    return letters;
}

bool isAsciiLetter(std::string_view letter) {
    return (letter[0] & 0x80) == 0;
}

bool standsForLostLetter(std::string_view letter) {
    return letter == "?" || letter == "\uFFFD";
}

/// Some letters outside ASCII have become question marks, and nothing else differs.
bool hasLostLetters(const Letters& before, const Letters& after) {
    size_t at = 0;
    bool mayHaveMoreMarks = false;
    for (const std::string_view letter : before) {
        // One letter can become several marks.
        while (mayHaveMoreMarks && isAsciiLetter(letter) && letter != "?" && at < after.size() &&
               standsForLostLetter(after[at]))
            ++at;
        if (at == after.size()) return false;
        if (after[at] == letter) {
            mayHaveMoreMarks = mayHaveMoreMarks && letter == "?";
        } else if (!isAsciiLetter(letter) && standsForLostLetter(after[at])) {
            mayHaveMoreMarks = true;
        } else {
            return false;
        }
        ++at;
    }
    while (mayHaveMoreMarks && at < after.size() && standsForLostLetter(after[at])) ++at;
    return at == after.size();
}

/// Each byte of the UTF-8 has become a letter of its own, as `é` becomes `Ã©`, in whatever code page.
bool hasLetterForEachByte(std::string_view before, const Letters& after) {
    if (before.size() != after.size()) return false;
    std::map<char, std::string_view> letterOfByte;
    for (size_t i = 0; i < before.size(); ++i) {
        const std::string_view byte = before.substr(i, 1);
        if (isAsciiLetter(byte) ? after[i] != byte : isAsciiLetter(after[i]) && after[i] != "?") return false;
        if (letterOfByte.try_emplace(before[i], after[i]).first->second != after[i]) return false;
    }
    // An edit can have that length by chance. But no code page of single bytes has Chinese or Japanese letters, and
    // garbling keeps no letter.
    const auto isEastAsian = [](std::string_view letter) { return letter >= "\u3000" && !standsForLostLetter(letter); };
    const auto isKept = [&](std::string_view letter) { return before.find(letter) != std::string_view::npos; };
    return std::ranges::none_of(after, isEastAsian) && !std::ranges::all_of(after, isKept);
}

/// A file that is not Unicode is read as Windows-1252, so only these letters can have come from one.
bool isWindows1252(std::string_view words) {
    try {
        encodeText(words, {Encoding::Windows1252});
        return true;
    } catch (const Error&) {
        return false;
    }
}

/// The letters outside ASCII that have become others, if nothing else differs.
std::set<std::string_view> swappedLetters(const Letters& before, const Letters& after) {
    std::set<std::string_view> swapped;
    if (before.size() != after.size()) return swapped;
    for (size_t i = 0; i < before.size(); ++i) {
        if (before[i] == after[i]) continue;
        if (isAsciiLetter(before[i])) return {};
        swapped.insert(before[i]);
    }
    return swapped;
}

/// The letters outside ASCII that are gone from words which are otherwise the same. There must be enough of those
/// other letters to tell, since any two strings of Russian or Japanese have the same ASCII.
std::set<std::string_view> lettersGoneAmongAscii(Letters before, Letters after) {
    constexpr std::ptrdiff_t kFewestAsciiLetters = 8;
    std::set<std::string_view> gone(before.begin(), before.end());
    for (const std::string_view letter : after) gone.erase(letter);
    for (Letters* letters : {&before, &after}) std::erase_if(*letters, std::not_fn(isAsciiLetter));
    const auto count = std::ranges::count_if(before, [](std::string_view letter) { return isWordStart(letter[0]); });
    return before == after && count >= kFewestAsciiLetters ? gone : std::set<std::string_view>();
}

/// Letters such as `é` have become `e` and a separate accent, which looks the same on the screen.
bool hasSplitAccents(const Letters& before, Letters after) {
    const auto isAccent = [](std::string_view letter) {
        return (letter >= "\u0300" && letter <= "\u036F") || letter == "\u3099" || letter == "\u309A";
    };
    return std::erase_if(after, isAccent) != 0 && !swappedLetters(before, after).empty();
}

std::string becameText(std::string_view before, std::string_view after) {
    constexpr size_t kShown = 80;
    const auto shown = [](std::string_view text) { return printable(text.substr(0, characterStart(text, kShown))); };
    return fmt::format("'{}' has become '{}'", shown(before), shown(after));
}

[[noreturn]] void failLostLetters(std::string_view sign) {
    fail(
        "{}, so the sheet went through an encoding that loses letters. Save it as CSV UTF-8. If you meant this, set it "
        "by name and not in a sheet",
        sign);
}

}  // namespace

void requireNoFormulaError(std::string_view cell) {
    const auto isInErrorName = [](char c) { return c != ' ' && (c < 'a' || c > 'z'); };
    // Each language has its own names for them, such as #WERT! and #NOM?.
    const bool isError = cell.size() > 3 && cell.starts_with('#') && !isDigit(cell[1]) &&
                         (cell.ends_with('?') || cell.ends_with('!')) && std::ranges::all_of(cell, isInErrorName);
    if (isError || cell == "#N/A" || (cell.starts_with("Err:") && isAllDigits(cell.substr(4)))) {
        fail(
            "{} is a spreadsheet's error, so it took the cell for a formula. Type the value again, with an apostrophe "
            "in front",
            printable(cell));
    }
}

void failGarbled(std::string_view sign) {
    fail(
        "{}, so the sheet is garbled: a program read its UTF-8 in another encoding. Write the sheet again, straight to "
        "a "
        "file, and open it as UTF-8",
        sign);
}

void SpoiledCells::add(const Copy& copy, const std::string& words, bool isUnedited) {
    const std::string present = withLineEnds(shownText(copy.use->datum()), "\n");
    const std::string saved = withLineEnds(words, "\n");
    const bool differs = !isUnedited && saved != present;
    const Letters after = differs ? lettersOf(saved) : Letters();
    for (const Use* use : {copy.use, copy.original}) {
        if (!differs || !use) continue;
        const std::string before = withLineEnds(shownText(use->datum()), "\n");
        if (before == saved) break;
        if (hasLostLetters(lettersOf(before), after)) failLostLetters(becameText(before, saved));
        if (hasSplitAccents(lettersOf(before), after))
            fail("its accents have been split from their letters. Save the sheet with composed letters (Unicode NFC)");
        if (hasLetterForEachByte(before, after)) failGarbled(becameText(before, saved));
    }

    if (characterCount(present) == present.size()) return;
    const Letters before = lettersOf(present);
    for (const std::string_view letter : std::set(before.begin(), before.end())) {
        if (!isAsciiLetter(letter)) ++letters_[std::string(letter)].cells;
    }
    if (!differs) return;
    std::set<std::string_view> changed = lettersGoneAmongAscii(before, after);
    if (isWindows1252(saved)) changed.merge(swappedLetters(before, after));
    for (const std::string_view swapped : changed) {
        Letter& letter = letters_[std::string(swapped)];
        if (letter.cellsWithAnother++ == 0) letter.example = becameText(present, saved);
    }
}

void SpoiledCells::requireLettersKept() const {
    for (const auto& [text, letter] : letters_) {
        if (letter.cellsWithAnother >= 2 && 2 * letter.cellsWithAnother > letter.cells)
            failLostLetters(
                fmt::format("{} cells have another letter for {}: {}", letter.cellsWithAnother, text, letter.example));
    }
}

}  // namespace lupatch
