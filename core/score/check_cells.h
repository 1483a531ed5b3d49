#pragma once

#include "score/check.h"

namespace lupatch::score {

/// Warnings about the cells of the catalog's tables that differ from the original, with the edits or without.
std::vector<Finding> checkCells(const Game& game, const Edits& edits);

}  // namespace lupatch::score
