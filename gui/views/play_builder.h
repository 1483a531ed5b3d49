#pragma once

#include "score/bear_rules.h"
#include "score/play.h"
#include "state/editor.h"

namespace lupatch::gui {

/// A short play from the game's own awards, so that there is something to see at once.
score::Play suggestPlay(const score::BearRules& rules);

/// `changed` is set now, or once a file has been chosen.
void drawPlayBuilder(Editor& editor, const score::BearRules& rules, score::Play& play, bool& changed);

}  // namespace lupatch::gui
