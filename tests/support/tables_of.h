#pragma once

#include "tables/tables.h"

namespace lupatch::test {

/// A copy of each table of the game's scripts.
inline std::vector<Table> tablesOf(const Game& game) {
    std::vector<Table> tables;
    for (const Table* table : game.tables().ofScripts()) tables.push_back(*table);
    return tables;
}

}  // namespace lupatch::test
