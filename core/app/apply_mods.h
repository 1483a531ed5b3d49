// Applying mods: new ones, and new versions of those that are there.
#pragma once

#include "app/plan.h"
#include "mods/mod.h"
#include "resolve/conflicts.h"

namespace lupatch {

struct ModsPlan {
    /// It has settled the conflicts as preferred, and skips what the mods want of values that the game lacks.
    Plan plan;
    std::vector<Conflict> conflicts;
    /// Signs that a mod was made for another edition of the game.
    std::vector<std::string> mismatches;

    /// Raises an Error unless the user has accepted the mismatches and chosen a side for the conflicts.
    void requireAnswers(bool acceptsMismatches, bool hasChosen) const;
};

/// A mod with the name of an installed one replaces it.
ModsPlan planApplyingMods(const WorkspacePointer& workspace, const std::vector<Mod>& mods, Prefer prefer,
                          const Feedback& feedback = {});

}  // namespace lupatch
