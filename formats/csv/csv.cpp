#include "csv/csv.h"

#include <utility>

#include "base/text.h"

namespace lupatch::csv {

std::vector<Row> readRows(std::string_view text, char separator, size_t most) {
    std::vector<Row> rows;
    Row row;
    std::string cell;
    const auto endCell = [&] {
        const std::string_view trimmed = trim(cell);
        row.cells.emplace_back(trimmed.substr(trimmed.starts_with('\'') ? 1 : 0));
        cell.clear();
    };
    const auto endRow = [&] {
        endCell();
        row.number = rows.size() + 1;
        rows.push_back(std::exchange(row, {}));
    };
    for (size_t at = 0; at < text.size() && rows.size() < most; ++at) {
        const char c = text[at];
        if (row.hasOpenQuote) {
            row.hasOpenQuote = c != '"' || text.substr(at + 1, 1) == "\"";
            if (row.hasOpenQuote) cell += c;
            if (row.hasOpenQuote && c == '"') ++at;
        } else if (c == '"' && (cell.empty() || (cell.size() < 8 && trim(cell).empty()))) {
            row.hasOpenQuote = true;
        } else if (c == separator) {
            endCell();
        } else if (c == '\n' || c == '\r') {
            if (text.substr(at, 2) == "\r\n") ++at;
            endRow();
        } else {
            cell += c;
        }
    }
    if (!cell.empty() || !row.cells.empty() || row.hasOpenQuote) endRow();
    return rows;
}

std::string textCell(std::string_view text) {
    const bool looksLikeFormula = trim(text).find_first_of("=+-@'") == 0 || text.find_first_of("\t\r") == 0;
    std::string cell = (looksLikeFormula ? "'" : "") + std::string(text);
    return cell.find_first_of(",;\t\"\r\n") == std::string::npos ? cell : '"' + replaceAll(cell, "\"", "\"\"") + '"';
}

}  // namespace lupatch::csv
