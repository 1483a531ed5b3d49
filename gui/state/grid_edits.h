// What typing, copying, pasting and filling come to for the cells that are selected in a grid.
#pragma once

#include "app/inputs.h"
#include "state/table_grid.h"

namespace lupatch::gui {

/// Inputs for some of a grid's cells, which are made as one step of undo or not at all.
struct GridEdit {
    std::vector<Input> inputs;
    /// One for each input.
    std::vector<TableGrid::Spot> spots;
    InputOptions options;

    void add(const TableGrid& grid, TableGrid::Spot spot, std::string text, bool isExact);
};

/// Over several cells, the text is meant for those of the cursor's type, and not for the names beside the numbers.
GridEdit editTyping(const TableGrid& grid, const std::string& text);
/// One copied cell fills the selection. A block goes in from its top left corner, and must fit. One that
/// starts with headings goes under those.
GridEdit editPasting(const TableGrid& grid, std::string_view clipboard);
/// Each column's first selected cell goes into those below it.
GridEdit editFillingDown(const TableGrid& grid, const Edits& edits);

/// With tabs between the cells, as spreadsheets exchange them.
std::string selectionAsText(const TableGrid& grid, const Edits& edits);
std::vector<Copy> selectedCopies(const TableGrid& grid);

/// The copy that stands for all: the first with a pending edit, or else the first.
const Copy& leadingCopy(std::span<const Copy> copies, const Edits& edits);
/// What a field shows when a cell is opened for typing.
std::string textForTyping(const Cell& cell, const Edits& edits);

}  // namespace lupatch::gui
