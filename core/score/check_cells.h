#pragma once

#include "score/check.h"

namespace lupatch::score {

/// The words by which the gravest warning is known among hundreds, so that it can be put first.
constexpr std::string_view kMayHang = "may hang the game";

/// Warnings about the cells of these rows that differ from the original, with the edits or without.
std::vector<Finding> checkCells(const Game& game, const Edits& edits, const std::vector<RowOfTable>& rows);

}  // namespace lupatch::score
