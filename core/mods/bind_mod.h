// A mod's file names things for people and for any edition of the game. Here it gets its places in one game.
#pragma once

#include "change/layers.h"
#include "mods/mod_file.h"

namespace lupatch {

struct BoundMod {
    Layer layer;
    /// Signs of another edition of the game. The layer lacks a missing value, and has one with another original.
    std::vector<std::string> mismatches;
};

/// `original` is the game as it was before any change, so no edit can shift what a name means.
BoundMod bindMod(const Game& original, const Mod& mod);

}  // namespace lupatch
