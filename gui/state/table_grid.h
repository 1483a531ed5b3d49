// One table as a spreadsheet shows it: which rows and columns are in view, which cells are selected, and the edits that
// typing, pasting and filling come to. It draws nothing.
#pragma once

#include "app/session.h"
#include "change/table_view.h"

namespace lupatch::gui {

class TableGrid {
public:
    /// Dear ImGui draws at most 64 columns, and one holds the rows' names.
    static constexpr size_t kMostColumns = 63;

    /// Counted in the rows and columns that are in view.
    struct Spot {
        size_t row = 0;
        size_t column = 0;

        bool operator==(const Spot&) const = default;
    };

    struct Query {
        std::string table;
        /// By column: a word to look for, or a test such as `>100`. The column `row` stands for the rows' names.
        std::map<std::string, std::string> filters;
        /// Words, of which a column's name must hold one. Empty for all.
        std::string columns;
        std::string sortBy;
        bool descends = false;

        bool operator==(const Query&) const = default;
    };

    /// Does nothing unless the query or the game has changed, so rows stay put while they are edited.
    void refresh(const Session& session);
    /// Shows the cell's table with no filter, and puts the cursor on it.
    void goTo(const Session& session, const Cell& cell);

    /// Null if the game has no such table.
    const Table* table() const { return view_.table; }
    size_t rowCount() const { return view_.rows.size(); }
    size_t columnCount() const { return view_.columns.size(); }
    bool hasCells() const { return rowCount() != 0 && columnCount() != 0; }
    const TableRow& rowAt(size_t row) const { return *view_.rows[row]; }
    const TableColumn& columnAt(size_t column) const { return view_.table->columns[view_.columns[column]]; }
    Cell cellAt(Spot spot) const { return {view_.table, view_.rows[spot.row], view_.columns[spot.column]}; }
    /// Why not all that was asked for is in view. Empty if it is.
    const std::string& problem() const { return problem_; }

    Spot cursor() const { return blocks_.back().to; }
    bool isSelected(Spot spot) const;
    /// `extend` stretches the last block to `to`, and `add` keeps the other blocks.
    void select(Spot from, Spot to, bool extend, bool add);
    /// It stops at the table's edges.
    void move(ptrdiff_t rows, ptrdiff_t columns, bool extend);
    Spot lastSpot() const { return {rowCount() - 1, columnCount() - 1}; }

    /// The last block, with tabs between its cells.
    std::string selectionAsText(const Edits& edits) const;
    /// Each of these changes all that it is meant for or, with an Error that names the cell, nothing. `skipped` gets
    /// the number of cells that have no value of their own, or take no such edit.
    Edits editsTyping(const Session& session, std::string_view typed, size_t& skipped) const;
    Edits editsPasting(const Session& session, std::string_view clipboard, size_t& skipped) const;
    Edits editsFillingDown(const Session& session, size_t& skipped) const;

    Query query;
    bool scrollsToCursor = false;

private:
    struct Block {
        Spot from;
        Spot to;

        Spot topLeft() const { return {std::min(from.row, to.row), std::min(from.column, to.column)}; }
        Spot bottomRight() const { return {std::max(from.row, to.row), std::max(from.column, to.column)}; }
    };

    std::vector<Cell> selectedCells() const;

    GamePointer game_;
    std::optional<Query> built_;
    TableView view_;
    std::string problem_;
    std::vector<Block> blocks_ = {{}};
};

/// What a field shows when a cell is opened for typing. Typing it again changes nothing.
std::string textForTyping(const Cell& cell, const Edits& edits);

}  // namespace lupatch::gui
