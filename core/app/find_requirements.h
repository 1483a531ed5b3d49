// Finds the mods that a new mod builds on.
#pragma once

#include "app/workspace.h"
#include "mods/mod.h"
#include "resolve/originals.h"

namespace lupatch {

/// `mod` has been made of the user's own edits, on top of the mods in `below`.
std::vector<ModRequirement> findRequirements(const Mod& mod, const Stack& below, const Workspace& workspace,
                                             Originals& originals);

}  // namespace lupatch
