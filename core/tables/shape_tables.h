// Builds the tables that no catalog defines, from the shape of the records alone.
#pragma once

#include "tables/build_table.h"

namespace lupatch {

/// Leaves out each record that has a scoring value or one of `usedFields`. The tables are sorted by name, and none
/// takes a name from the catalog, even one that has no rows in this game.
std::vector<Table> buildShapeTables(GameRecords& game, std::unordered_set<const RecordField*> usedFields);

}  // namespace lupatch
