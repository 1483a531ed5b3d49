// Finds the lines that make a game's added and removed rows again, so that a mod holds those and no code for them.
#pragma once

#include "app/workspace.h"
#include "mods/make_mod.h"
#include "resolve/originals.h"

namespace lupatch {

/// `below` has the mods that the new one is made on top of, and `others` tells their values; it is null if the mod is
/// to hold everything. None if no row or cell of the game was made by its name, or if lines cannot make them again.
std::optional<RowWords> rowsAsWords(const Workspace& workspace, Originals& originals, const Stack& below,
                                    const OtherMods* others);

}  // namespace lupatch
