// The ladder and the grades, as the grids that they are.
#pragma once

#include "score/bear_rules.h"
#include "state/editor.h"

namespace lupatch::gui {

/// Returns false, having drawn nothing, where the list's rows are neither the ladder nor the grades.
bool drawGrid(Editor& editor, const score::BearRules& rules);

}  // namespace lupatch::gui
