// The one resolver of names: from what a user typed, or a sheet or a mod holds, to cells. It reads cells' names, script
// names, short names and patterns, in any letter case. Each Error for an unknown name suggests near ones.
#pragma once

#include "tables/tables.h"

namespace lupatch {

inline bool isPattern(std::string_view name) {
    return name.find('*') != std::string_view::npos;
}

/// By a full name, the script's or the cell's. The cell may be inherited or empty.
std::optional<Cell> findCell(const Game& game, std::string_view name);

/// Also by a short name with exactly one cell below it, which reaches other than scoring numbers only with `all`. The
/// cell may be inherited, but has copies.
Cell requireCell(const Game& game, std::string_view name, bool all = false);

/// What a pattern matches, or a name and all below it. There is at least one cell, and each has copies. Script names
/// are tried first; if none matches, a pattern that starts with a table's name reaches that table's own cells.
std::vector<Cell> matchCells(const Game& game, std::string_view pattern, bool all = false);

const Table& requireTable(const Game& game, std::string_view name);
const TableRow& requireRow(const Game& game, const Table& table, std::string_view name);
size_t requireColumn(const Table& table, std::string_view name);

/// The table whose name, with a dot, this name or pattern starts with. Null if there is none.
const Table* tableInName(const Game& game, std::string_view name);

}  // namespace lupatch
