// Taking ships back, and bringing them back. These read no values, so they work on a game that is broken. They replace
// what another program wrote only if forced, and then that version is kept.
#pragma once

#include "app/plan.h"
#include "game/file_filter.h"

namespace lupatch {

/// Takes back the scope's last ship, whole.
Plan planUndo(const std::shared_ptr<const HistoryView>& history, const Feedback& feedback = {});
/// Brings back the ship that was undone last.
Plan planRedo(const std::shared_ptr<const HistoryView>& history, const Feedback& feedback = {});

/// Makes an undone ship's changes to the layers again, as a new ship on top of those that came since.
Plan planRepeat(const WorkspacePointer& workspace, uint64_t number, const Feedback& feedback = {});

/// Brings back the original files, as a ship that can itself be undone.
Plan planRestore(const std::shared_ptr<const HistoryView>& history, const FileFilter& filter = {});
/// Adds what a restore does to values and code, and to other files: a mod's condition may no longer hold once a file is
/// restored. Where the game is too broken for that, the plan only gets a note. `open` gives the game.
void completeRestore(Plan& restore, const std::function<WorkspacePointer()>& open, const Feedback& feedback = {});

}  // namespace lupatch
