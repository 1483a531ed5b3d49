// A table as a spreadsheet, with a line for each row and a column for each column. docs/sheets.md describes it.
#pragma once

#include "change/table_view.h"
#include "csv/csv.h"
#include "sheets/sheet.h"

namespace lupatch {

std::string wideSheetText(const Game& game, const TableView& view, const Edits& edits = {});

/// The column that is headed by a table's name and holds its keys, if this row is the header of a wide sheet.
std::optional<size_t> keyColumnOf(const Game& game, const csv::Row& row);

/// The cells that were edited or, in a sheet from another game folder, all that differ. `rows` starts with the header.
std::vector<Assignment> readWideSheet(const Game& game, std::span<const csv::Row> rows, char separator,
                                      const std::string& source, SheetOptions options, std::vector<std::string>& notes);

}  // namespace lupatch
