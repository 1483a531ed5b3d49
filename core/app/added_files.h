// The files that mods add. Once a container is there, it is edited like the game's own, with the mod's file as its
// original. So a copy of a shared script or texture in it gets what the other copies have.
#pragma once

#include "app/plan.h"

namespace lupatch {

/// An added file that is to be written afresh.
struct NewFile {
    /// What it holds now. Empty if it is not there.
    Digest present;
    /// As the mod has it. None for a file that only lies beside a container.
    std::optional<GameFile> container;
};

/// Works out which added files come and go, and brings the plan's ledger in line with that. It plans the removals, and
/// returns the files that are still to be built, by their names in the history.
std::map<std::string, NewFile> planAddedFiles(const Workspace& workspace, Plan& plan);

}  // namespace lupatch
