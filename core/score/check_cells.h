#pragma once

#include "score/check.h"

namespace lupatch::score {

/// Findings about the cells of these rows that differ from the original, with the edits or without.
std::vector<Finding> checkCells(const Game& game, const Edits& edits, const std::vector<RowOfTable>& rows);

}  // namespace lupatch::score
