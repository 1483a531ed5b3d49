// Builds the tables that a catalog defines.
#pragma once

#include "game/build_table.h"

namespace lupatch {

/// The table has no rows if the game has nothing that fits. The fields that became cells are added to `usedFields`.
Table buildCatalogTable(GameRecords& game, const TableDefinition& definition,
                        std::unordered_set<const RecordField*>& usedFields);

}  // namespace lupatch
