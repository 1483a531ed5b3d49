// From what the user typed to tables, rows, columns and cells. Each Error for an unknown name suggests near ones.
#pragma once

#include "tables/tables.h"

namespace lupatch {

const Table& requireTable(const Game& game, std::string_view name);
const TableRow& requireRow(const Game& game, const Table& table, std::string_view name);
size_t requireColumn(const Table& table, std::string_view name);

/// The table whose name, with a dot, this name or pattern starts with. Null if there is none.
const Table* tableInName(const Game& game, std::string_view name);

/// By its full name. The cell may be inherited or empty.
std::optional<Cell> findCell(const Game& game, std::string_view name);

/// The cells that a pattern matches, if it starts with a table's name and a dot. Each has a value of its own.
std::vector<Cell> matchCells(const Game& game, std::string_view pattern);

/// Raises the Error that says which part is unknown, for a name or pattern of this table that matches no cell.
[[noreturn]] void failUnknownCell(const Game& game, const Table& table, std::string_view name);

}  // namespace lupatch
