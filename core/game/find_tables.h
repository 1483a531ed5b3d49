// Puts the records that the analysis found in each script together into the tables of a game.
#pragma once

#include "game/table.h"

namespace lupatch {

/// Every table of the game's scripts: the catalog's first, then those found by their shape. Names are unique, and none
/// is `text`. The result points into the game.
std::vector<Table> findTables(const Game& game);

}  // namespace lupatch
