#pragma once

#include "views/grid_canvas.h"

namespace lupatch::gui {

/// In lines of text: the room for a cell's mark or arrow, or for a row's colour.
constexpr float kRoomForMark = 1.3F;

/// Paints the rows that are in view. A column grows if one of its numbers has become too long for it.
void paintGridBody(const TableGrid& grid, GridLayout& layout, const GridFrame& frame, const CellLooks& looks,
                   const Edits& edits, const std::optional<std::string>& typed, std::optional<TableGrid::Spot> refused);

/// Whether the cell takes one of a list of words, and so shows an arrow.
bool offersChoices(const TableGrid& grid, TableGrid::Spot spot);

}  // namespace lupatch::gui
