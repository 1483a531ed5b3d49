// Puts the records that the analysis found in each script together into the tables of a game.
#pragma once

#include "tables/table.h"

namespace lupatch {

/// Every table of the game's scripts: the catalog's first, then those found by their shape. Names are unique, and none
/// is `text`. The result points into the game.
std::vector<Table> findTables(const Game& game);

/// Those of the catalog's tables that `isWanted` accepts and that have rows. This takes less time than finding all.
/// The game's text is read only for a row whose hash has no other name, or whose table asks for text.
std::vector<Table> findCatalogTables(const Game& game, const std::function<bool(const TableDefinition&)>& isWanted);

}  // namespace lupatch
