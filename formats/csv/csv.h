// Separated values, as spreadsheets write and read them.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace lupatch::csv {

struct Row {
    /// As a spreadsheet numbers it.
    size_t number = 0;
    /// Trimmed, and without the apostrophe that keeps a cell as text.
    std::vector<std::string> cells;
    /// The cells that have blanks at their ends, as they are in the file.
    std::map<size_t, std::string> untrimmed;
    /// The columns whose cells had that apostrophe.
    std::set<size_t> marked;
    bool hasOpenQuote = false;

    /// With the blanks at its ends, but still without the apostrophe.
    std::string exactCell(size_t column) const;
};

/// Those of the first `most` rows that are not blank. Refuses a sheet past the limits before it keeps any cell.
std::vector<Row> readRows(std::string_view text, char separator, size_t most = SIZE_MAX);

/// Whether a spreadsheet would change these words, unless an apostrophe stands in front.
bool needsMark(std::string_view text);
/// Quoted where it needs to be, and never a formula.
std::string textCell(std::string_view text);
/// The same, and kept from becoming a number, a date or a flag, and from losing the blanks at its ends.
std::string wordsCell(std::string_view text);

}  // namespace lupatch::csv
