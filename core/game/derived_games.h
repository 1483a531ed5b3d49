// The same game, seen another way.
#pragma once

#include "game/game.h"

namespace lupatch {

/// Other code for one script of a game.
struct ScriptReplacement {
    ScriptCopy copy;
    Payload payload;
    Places places;
};

/// The game as it would be with that code. Its files and scripts are in the same order.
GamePointer gameWithScripts(const Game& game, const std::vector<ScriptReplacement>& replacements);

/// The game as it was before lupatch changed it. A file that has a kept original is read from there.
GamePointer originalGame(const GamePointer& game);

}  // namespace lupatch
