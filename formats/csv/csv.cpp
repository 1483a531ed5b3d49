#include "csv/csv.h"

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"

namespace lupatch::csv {
namespace {

enum class CellEnd : uint8_t { Separator, Row, OpenQuote };

/// Hands each cell of the first `most` rows to `take`, without its quotes, and with what ended it.
template <class Take>
void forEachCell(std::string_view text, char separator, size_t most, Take&& take) {
    constexpr size_t kMostBlanksBeforeQuote = 7;
    std::string cell;
    size_t rows = 0;
    bool inRow = false;
    bool inQuotes = false;
    for (size_t at = 0; at < text.size() && rows < most; ++at) {
        const char c = text[at];
        inRow = true;
        if (inQuotes) {
            inQuotes = c != '"' || text.substr(at + 1, 1) == "\"";
            if (inQuotes) cell += c;
            if (inQuotes && c == '"') ++at;
        } else if (c == '"' && cell.size() <= kMostBlanksBeforeQuote && trim(cell).empty()) {
            inQuotes = true;
            cell.clear();
        } else if (c == separator) {
            take(cell, CellEnd::Separator);
            cell.clear();
        } else if (c == '\n' || c == '\r') {
            if (text.substr(at, 2) == "\r\n") ++at;
            take(cell, CellEnd::Row);
            cell.clear();
            inRow = false;
            ++rows;
        } else {
            cell += c;
        }
        limits::require(cell.size(), limits::kLineBytes, "a cell's length");
    }
    if (inRow) take(cell, inQuotes ? CellEnd::OpenQuote : CellEnd::Row);
}

/// A cell takes far more memory than its one separator in the text, so they are counted before any is kept.
void requireSheetWithinLimits(std::string_view text, char separator, size_t most) {
    uint64_t rows = 0;
    uint64_t columns = 0;
    uint64_t cells = 0;
    forEachCell(text, separator, most, [&](std::string_view /*cell*/, CellEnd end) {
        limits::require(++columns, limits::kSheetColumns, "the number of cells in one row");
        limits::require(++cells, limits::kSheetCells, "the number of cells");
        if (end == CellEnd::Separator) return;
        limits::require(++rows, limits::kSheetRows, "the number of rows");
        columns = 0;
    });
}

bool looksLikeFormula(std::string_view text) {
    return trim(text).find_first_of("=+-@'") == 0 || text.find_first_of("\t\r") == 0;
}

/// Each locale has its own forms of numbers and dates, so any short text with a digit and few letters counts.
bool looksLikeOtherType(std::string_view text) {
    const std::string lower = lowerCase(trim(text));
    if (lower == "true" || lower == "false" || lower.starts_with('#')) return true;
    if (std::ranges::none_of(lower, isDigit)) return false;
    constexpr std::string_view kMonths = " jan feb mar apr may jun jul aug sep oct nov dec ";
    constexpr size_t kLongestDate = 24;
    const bool startsWithMonth = kMonths.find(" " + lower.substr(0, 3) + " ") != std::string_view::npos;
    return lower.size() <= kLongestDate ? startsWithMonth || !isWordStart(lower[0])
                                        : std::ranges::count_if(lower, isWordStart) <= 1;
}

std::string quotedIf(bool isNeeded, const std::string& cell) {
    const bool isPlain = !isNeeded && cell.find_first_of(",;\t\"\r\n") == std::string::npos;
    return isPlain ? cell : '"' + replaceAll(cell, "\"", "\"\"") + '"';
}

}  // namespace

std::string Row::exactCell(size_t column) const {
    const auto found = untrimmed.find(column);
    return found == untrimmed.end() ? cells[column] : found->second.substr(found->second.starts_with('\'') ? 1 : 0);
}

std::vector<Row> readRows(std::string_view text, char separator, size_t most) {
    requireSheetWithinLimits(text, separator, most);
    std::vector<Row> rows;
    Row row;
    size_t count = 0;
    forEachCell(text, separator, most, [&](std::string_view cell, CellEnd end) {
        const std::string_view trimmed = trim(cell);
        if (trimmed.size() != cell.size()) row.untrimmed.emplace(row.cells.size(), cell);
        if (trimmed.starts_with('\'')) row.marked.insert(row.cells.size());
        row.cells.emplace_back(trimmed.substr(trimmed.starts_with('\'') ? 1 : 0));
        if (end == CellEnd::Separator) return;
        row.number = ++count;
        row.hasOpenQuote = end == CellEnd::OpenQuote;
        if (row.hasOpenQuote || !std::ranges::all_of(row.cells, [](const std::string& kept) { return kept.empty(); }))
            rows.push_back(row);
        row.cells.clear();
        row.untrimmed.clear();
        row.marked.clear();
    });
    return rows;
}

bool needsMark(std::string_view text) {
    return trim(text).size() != text.size() || looksLikeFormula(text) || looksLikeOtherType(text);
}

std::string textCell(std::string_view text) {
    return quotedIf(false, (looksLikeFormula(text) ? "'" : "") + std::string(text));
}

std::string wordsCell(std::string_view text) {
    return quotedIf(trim(text).size() != text.size(), (needsMark(text) ? "'" : "") + std::string(text));
}

}  // namespace lupatch::csv
