// Finds cells of the bears and hats that make no sense together.
#pragma once

#include "score/check.h"

namespace lupatch::score {

/// Warns of fear fractions that do not rise, of a level's own value that hides an edit to the base bear, and of a
/// starting health above the full health.
std::vector<Finding> checkBears(const Game& game, const Edits& edits, const std::vector<RowOfTable>& rows);

}  // namespace lupatch::score
