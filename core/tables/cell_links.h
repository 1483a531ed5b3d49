// What else in the game a cell leads to.
#pragma once

#include "tables/tables.h"

namespace lupatch {

/// The symbols or names that the cell's column is known to take, in order. Empty for a column of free words or numbers.
std::vector<std::string> choicesFor(const Game& game, const Cell& cell);

/// The game text that a hash or a name stands for. Failing that, it is the text that names the cell's row.
std::optional<Cell> textBehind(const Game& game, const Cell& cell);

}  // namespace lupatch
