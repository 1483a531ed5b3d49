#pragma once

#include "state/play_state.h"

namespace lupatch::gui {

/// The multiplier at each combo score, original against edited.
void drawLadderPlot(const Session& session, const score::BearRules& rules);
/// That plot, and beside it what each award earns at each multiplier.
void drawLadder(const Session& session, const PlayState& state);

}  // namespace lupatch::gui
