// Moves the user's own edits into a mod's source folder.
#pragma once

#include "app/plan.h"
#include "mods/source_edit.h"

namespace lupatch {

/// Write the folder first, and then deliver the plan. If that is cut short, the edits are in both, and none is lost.
struct SavingPlan {
    ModSourceEdit source;
    /// Applies the folder in place of the edits.
    Plan plan;
};

/// Raises an Error unless the folder gives all that the edits gave.
SavingPlan planSavingMod(const WorkspacePointer& workspace, const fs::path& folder, const Feedback& feedback = {});

/// Whether the last save of this mod has been undone. Its folder then still holds what was taken out of the game.
bool wasSaveUndone(const Scope& scope, const std::string& mod);

/// Remembers the formulas among the edits that a plan ships, so that they can be saved as formulas.
void noteTypedFormulas(Plan& plan, const std::vector<Assignment>& edits);

}  // namespace lupatch
