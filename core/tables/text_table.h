#pragma once

#include "tables/table.h"

namespace lupatch {

/// The `text` table: a row for each string of the language files, and a column for each language. It points into the
/// game. Use `Game::tables()`, which makes it only once.
Table textTable(const Game& game);

}  // namespace lupatch
