// The part of saving that moves the user's pictures and records into a mod's source folder.
#pragma once

#include "app/workspace.h"
#include "mods/source_edit.h"

namespace lupatch {

/// Each of `assets` takes the place of the files that give the game that asset now. Those are among `counting`, the
/// folder's files under the chosen options. `applied` is the mod's layer, or null if it has none.
void saveAssets(const Workspace& workspace, const Layer* applied, const std::vector<ModAsset>& assets,
                const std::vector<ModAsset>& counting, ModSourceEdit& source);

}  // namespace lupatch
