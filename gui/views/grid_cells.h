// Draws a TableGrid's header, filters and cells, and turns clicks into selections.
#pragma once

#include "state/table_grid.h"

namespace lupatch::gui {

enum class GridClick : uint8_t { None, Opened, Ticked };

/// `claims` says who changed each value. `typed` is shown in place of the cursor's cell, unless it is null.
GridClick drawGridCells(TableGrid& grid, const Session& session, const std::map<ScriptKey, ScriptClaims>& claims,
                        const std::string* typed);

}  // namespace lupatch::gui
