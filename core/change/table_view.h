// A table as it is with the edits: what its cells show, and which of its rows are wanted, in which order.
#pragma once

#include "change/assignment.h"
#include "change/edits.h"

namespace lupatch {

/// None for a cell that is empty or computed. If its copies differ, it is that of the first.
std::optional<Datum> datumOf(const Cell& cell, const Edits& edits);
/// Whether the cell has a value of its own that differs from the original.
bool isChanged(const Cell& cell, const Edits& edits);

/// Whether a row passes all of the conditions. Besides the columns, they can name `row` and `label`. A cell whose
/// copies differ passes if one of them does, and `!=` if none is equal. Raises an Error for an unknown column.
bool passes(const Table& table, const TableRow& row, const std::vector<RowCondition>& where, const Edits& edits);

/// The cells whose rows pass. Raises an Error if none of the tables involved has
/// one of the columns. The cells of a table that lacks one do not pass.
std::vector<Cell> cellsWhere(std::vector<Cell> cells, const std::vector<RowCondition>& where, const Edits& edits);

struct RowOrder {
    /// A column, `row` or `label`.
    std::string column;
    bool descends = false;
};

struct TableQuery {
    std::vector<RowCondition> where;
    /// Names or patterns, in the order wanted. Empty for all columns.
    std::vector<std::string> columns;
    /// The first decides, and each later one settles ties. Empty cells always come last.
    std::vector<RowOrder> order;
    bool onlyChanged = false;
};

struct TableView {
    const Table* table = nullptr;
    std::vector<const TableRow*> rows;
    std::vector<size_t> columns;
};

TableView viewOf(const Table& table, const TableQuery& query, const Edits& edits = {});

}  // namespace lupatch
