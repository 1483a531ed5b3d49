// The game text that names a row, such as a bear's name on the screen.
#pragma once

#include "tables/cell.h"

namespace lupatch {

/// What a cell's name ends with to mean its row's text, unless the table has a column of that name.
constexpr std::string_view kLabelColumn = "label";

/// None if the game has no text for the row.
std::optional<uint32_t> textHashOf(const Game& game, const Table& table, const TableRow& row);

/// Where the game would look for the text of a row that has none, going by another row of the table.
struct MissingText {
    uint32_t hash = 0;
    /// The hash of that other row's text.
    uint32_t model = 0;
};

std::optional<MissingText> missingTextOf(const Game& game, const Table& table, const TableRow& row);

/// The catalog's patterns of hashed names, each filled with this word or level.
std::vector<std::string> hashedNamesOf(const Catalog& catalog, std::string_view word);

/// The catalog's pattern for the part of a key or a text that names a row. Empty if it has none for the table.
std::string shortenOf(const Game& game, const Table& table);

/// The row's label or, once its text has been changed or added, that text.
std::string shownLabelOf(const Game& game, const Table& table, const TableRow& row);

}  // namespace lupatch
