// The one type for a thing to edit: a number, a flag, a word or a string of game text, with its copies.
#pragma once

#include "tables/table.h"

namespace lupatch {

/// It points into the game, and is cheap to copy.
struct Cell {
    const Table* table = nullptr;
    const TableRow* row = nullptr;
    size_t column = 0;

    /// The one name that people see: TABLE.ROW.COLUMN, or for a loose number the name that its script gives it.
    std::string name() const;
    /// What JSON and CSV give as `cell`. It is empty for a loose number.
    std::string nameInTable() const;
    /// What the catalog says that it means. Empty if it says nothing.
    std::string label() const;
    /// The label, or else a few words on where it is in the code.
    std::string description() const;

    const TableColumn& heading() const { return table->columns[column]; }
    /// Empty if the script does not write this cell.
    const std::vector<Copy>& copies() const { return row->cells[column].copies; }
    /// That of the first copy, which must exist.
    const Use& use() const { return *copies().front().use; }
    /// None if it is empty or computed.
    std::optional<DatumType> type() const;
    bool isInherited() const { return row->cells[column].isInherited; }
    /// False if it is inherited, or if the script does not write it.
    bool hasOwnValue() const { return !isInherited() && !copies().empty(); }

    /// True for a number that stands in no rows and columns but those of tables/numbers.h.
    bool isLoose() const { return home().table->origin == Table::Origin::Numbers; }
    /// For a cell that was taken straight from tables/numbers.h, the cell of a named table that has the same copies, if
    /// there is one. Any other cell is its own home.
    Cell home() const;

    auto operator<=>(const Cell&) const = default;  // NOLINT(modernize-use-nullptr): a clang-tidy 14 bug
};

/// The cells of a table that have a value of their own, row by row.
std::vector<Cell> cellsOf(const Table& table);

bool copiesDiffer(std::span<const Copy> copies);

}  // namespace lupatch
