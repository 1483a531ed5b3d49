#include "sheets/cell_number.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/text.h"

namespace lupatch {
namespace {

/// As in 12,500 or 1 000 000.
bool isGrouped(std::string_view digits, char mark) {
    const std::vector<std::string_view> groups = split(digits, mark);
    return groups.size() > 1 && isAllDigits(groups[0]) && groups[0].size() <= 3 && groups[0][0] != '0' &&
           std::all_of(groups.begin() + 1, groups.end(),
                       [](std::string_view group) { return group.size() == 3 && isAllDigits(group); });
}

[[noreturn]] void refuseAmbiguous(std::string_view cell, char mark) {
    fail(
        "in '{}' the {} could separate decimals or thousands. Write the number with no separator of thousands, and "
        "with a decimal point",
        cell, mark == ',' ? "comma" : "point");
}

/// Where the decimals start, or the end where there are none.
size_t decimalMarkIn(std::string_view digits, std::string_view cell, const SheetStyle& style) {
    const size_t at = digits.find_last_of(".,");
    if (at == std::string_view::npos) return digits.size();
    const char mark = digits[at];
    if (digits.find(mark) != at) return digits.size();
    if (digits.find_first_of(".,' ") != at) return at;

    const bool couldGroup = isGrouped(digits, mark);
    const bool settled =
        mark == '.' ? !couldGroup || (!style.hasDecimalCommas && (style.separator != ';' || style.hasDecimalPoints))
                    : style.separator != ',' && (!couldGroup || (style.separator == ';' && !style.hasDecimalPoints));
    if (!settled) refuseAmbiguous(cell, mark);
    return at;
}

}  // namespace

bool isSameOrRounded(Number cell, Number number) {
    if (cell.sameAmount(number)) return true;
    if (number.kind() == Kind::Integer && number.asDouble() < 1e15) return false;
    for (int digits = 9; digits <= 15; ++digits) {
        if (Number::parse(fmt::format("{:.{}g}", number.asDouble(), digits)).value_or(Number()).asDouble() ==
            cell.asDouble())
            return true;
    }
    return false;
}

bool isShortened(std::string_view cell, Number number) {
    if (cell.find("E+") == std::string_view::npos) return false;
    const std::optional<Number> saved = Number::parse(replaceAll(std::string(cell), ",", "."));
    return saved && std::abs(number.asDouble()) >= 1e11 &&
           fmt::format("{:.5e}", saved->asDouble()) == fmt::format("{:.5e}", number.asDouble());
}

void SheetStyle::learnFrom(std::string_view cell) {
    if (cell.starts_with('-')) cell.remove_prefix(1);
    const auto hasDecimal = [&](char mark) {
        return std::ranges::count(cell, mark) == 1 && isAllDigits(replaceAll(std::string(cell), {&mark, 1}, "")) &&
               !isGrouped(cell, mark);
    };
    hasDecimalPoints = hasDecimalPoints || hasDecimal('.');
    hasDecimalCommas = hasDecimalCommas || hasDecimal(',');
}

std::string plainCell(std::string_view cell, const SheetStyle& style) {
    std::string text(cell);
    for (const auto& [typeset, plain] :
         {std::pair("\u2212", "-"), {"\u00A0", " "}, {"\u202F", " "}, {"\u2009", " "}, {"\u2019", "'"}})
        text = replaceAll(text, typeset, plain);
    const size_t start = text.starts_with('-') || text.starts_with('+') ? 1 : 0;
    const size_t end = std::min(text.find_first_not_of("0123456789.,' ", start), text.size());
    if (end == start || (end != text.size() && lowerCase(text[end]) != 'e')) return text;

    const std::string_view digits = std::string_view(text).substr(start, end - start);
    const size_t point = decimalMarkIn(digits, cell, style);
    std::string whole(digits.substr(0, point));
    if (const size_t mark = whole.find_first_of(".,' "); mark != std::string::npos) {
        if (!isGrouped(whole, whole[mark]))
            fail("'{}' is no number; the spreadsheet may have taken it for a date", cell);
        std::erase_if(whole, [](char c) { return !isDigit(c); });
    }
    return text.substr(0, start) + whole + (point < digits.size() ? "." + std::string(digits.substr(point + 1)) : "") +
           text.substr(end);
}

}  // namespace lupatch
