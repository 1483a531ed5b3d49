// Separated values, as spreadsheets write and read them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace lupatch::csv {

struct Row {
    /// As a spreadsheet numbers it.
    size_t number = 0;
    /// Trimmed, and without the apostrophe that keeps a cell as text.
    std::vector<std::string> cells;
    bool hasOpenQuote = false;
};

/// Those of the first `most` rows that are not blank. Refuses a sheet past the limits before it keeps any cell.
std::vector<Row> readRows(std::string_view text, char separator, size_t most = SIZE_MAX);

/// Quoted where it needs to be, and never a formula.
std::string textCell(std::string_view text);

}  // namespace lupatch::csv
