// Making a mod of the open game.
#pragma once

#include "app/workspace.h"
#include "mods/mod.h"

namespace lupatch {

struct MakeOptions {
    /// An untouched game to compare with. Null for the game's own original.
    GamePointer against;
    /// Leaves out what other mods did.
    bool onlyMine = false;
};

/// Gives the mod the game's changes. Returns, in words, each difference that the mod does not carry.
std::vector<std::string> fillMod(const Workspace& workspace, const MakeOptions& options, Mod& mod);

/// The mod with only the chosen ones of its values, patches, rows, assets and files, counted in that order.
Mod chosenPartOf(const Mod& mod, const std::vector<bool>& chosen);

}  // namespace lupatch
