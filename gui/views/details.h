#pragma once

#include "state/editor.h"
#include "state/table_grid.h"
#include "views/cell_look.h"
#include "views/value_source.h"

namespace lupatch::gui {

/// All that is known of the cursor's cell: what it means, who changed it, its code and its copies.
void drawDetails(Editor& editor, const TableGrid& grid, const CellLooks& looks, ValueSource& source);

/// Where a script writes the cell, or for a computed one, its line. None for game text and for an empty cell.
std::optional<ToCode> codeOf(const Cell& cell, const Edits& edits);

}  // namespace lupatch::gui
