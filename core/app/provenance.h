// What a workspace's layers can tell about the values of its game.
#pragma once

#include "app/workspace.h"
#include "change/assign.h"

namespace lupatch {

/// `game` is the workspace's, or that game with pending changes. The result is for one thread.
Provenance provenanceOf(const WorkspacePointer& workspace, const GamePointer& game);

/// As Provenance::takesOver.
bool takesOver(const Stack& stack, const ValueKey& key, const ValueChange& change);

}  // namespace lupatch
