// A mod's file names things for people and for any edition of the game. Here it gets its places in one game.
#pragma once

#include "change/compute.h"
#include "mods/edition.h"

namespace lupatch {

struct BoundMod {
    /// Its rules have not been applied yet.
    Layer layer;
    /// Signs of another edition of the game. The layer lacks a missing value, and has one with another original.
    std::vector<std::string> mismatches;
    std::vector<std::string> notes;
};

/// The game as it was before any change, so that no edit can shift what a mod's names mean.
struct BindingGround {
    GamePointer original;
    ScriptsByModName scripts;
    ScriptComputer& computer;
};

BoundMod bindMod(const BindingGround& ground, const Mod& mod);

}  // namespace lupatch
