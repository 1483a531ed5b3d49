#pragma once

#include "app/session.h"
#include "score/bear_rules.h"

namespace lupatch::gui {

/// The multiplier at each combo score, original against edited.
void drawLadderPlot(const Session& session, const score::BearRules& rules);

}  // namespace lupatch::gui
