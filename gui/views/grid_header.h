// The headings of a grid, which select, sort, hide and resize its columns, and the filters below them.
#pragma once

#include "views/grid_canvas.h"

namespace lupatch::gui {

/// With `focusesFilter`, the filter of the cursor's column gets the keyboard.
void drawGridHeader(TableGrid& grid, GridLayout& layout, const GridFrame& frame, bool focusesFilter);

/// A button that opens a list with a tick for each column.
void drawColumnChooser(TableGrid& grid);

}  // namespace lupatch::gui
