// What new scripts would do to a game's values.
#pragma once

#include "app/ship.h"
#include "score/check.h"

namespace lupatch {

struct ScriptEffects {
    /// Of the values that keep their name.
    std::vector<Change> changes;
    /// Those that the game does not have yet.
    std::vector<score::Finding> findings;
};

ScriptEffects effectsOf(const Game& game, const std::vector<ScriptChange>& scripts);

}  // namespace lupatch
