#include "sheets/cell_words.h"

#include "base/number.h"
#include "base/text.h"

namespace lupatch {
namespace {

/// As `007` comes back as `7`, `true` as `TRUE`, and ` a ` as `a`, once the apostrophe in front is gone.
bool isRetyped(std::string_view present, std::string_view cell) {
    if (trim(present) == cell) return true;
    const std::string lower = lowerCase(present);
    if (lower == "true" || lower == "false") return cell == upperCase(present);
    const std::optional<Number> before = Number::parse(present);
    const std::optional<Number> after = Number::parse(cell);
    return before && after && before->sameAmount(*after);
}

}  // namespace

std::optional<bool> flagInCell(std::string_view cell) {
    constexpr std::string_view kTrue =
        " true 1 wahr vrai verdadero verdadeiro vero waar sant sann sand tosi prawda "
        "pravda igaz ИСТИНА ";
    constexpr std::string_view kFalse =
        " false 0 falsch faux falso onwaar falskt usann falsk epÄtosi faŁsz nepravda "
        "hamis ЛОЖЬ ";
    const std::string word = " " + lowerCase(cell) + " ";
    if (kTrue.find(word) != std::string_view::npos) return true;
    return kFalse.find(word) != std::string_view::npos ? std::optional(false) : std::nullopt;
}

std::string wordsInCell(const csv::Row& row, size_t column, const std::string& present,
                        const std::function<bool(const std::string&)>& isStamped) {
    std::string words = withLineEnds(row.exactCell(column), present.find("\r\n") == std::string::npos ? "\n" : "\r\n");
    if (isStamped(words)) return words;
    if (!row.marked.contains(column)) return isRetyped(present, words) && isStamped(present) ? present : words;
    // An apostrophe belongs to the words where no mark is called for. So 'tis can be typed, and it survives Gnumeric,
    // which drops the first apostrophe of ''tis.
    const bool isMark = present.starts_with('\'')
                            ? words.starts_with('\'') || (csv::needsMark(words) && "'" + words != present)
                            : csv::needsMark(words) || csv::needsMark(present);
    return isMark && !isStamped("'" + words) ? words : "'" + words;
}

bool wasRetyped(const csv::Row& row, size_t column, const std::string& words) {
    return !row.marked.contains(column) && withLineEnds(row.exactCell(column), "\n") != withLineEnds(words, "\n");
}

std::string noteOnRetyped(const std::vector<std::string>& names) {
    return "left alone, as a spreadsheet changes such words by itself: " + listSome(names) +
           ". If you meant that, put an apostrophe in front";
}

}  // namespace lupatch
