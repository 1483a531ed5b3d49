// Typed edits of every kind, from `set`, `row`, a sheet or the editor, as pending changes.
#pragma once

#include "app/workspace.h"
#include "change/assign.h"

namespace lupatch {

/// The workspace's game with the pending code and strings, but not the pending values. Takes code that no longer fits
/// out of `pending`, and says so in `dropped`.
GamePointer gameWithPending(const Workspace& workspace, ChangeSet& pending, std::vector<std::string>& dropped);

/// Whether `gameWithPending` gives the same game for both.
bool makeSameGame(const ChangeSet& one, const ChangeSet& other);

/// Adds all of the edits to `pending` or, with an Error, none. Rows and blank cells become code, as rows/reshape.h
/// tells, and the rest values. Returns what the user should know.
std::vector<std::string> applyEdits(const WorkspacePointer& workspace, ChangeSet& pending,
                                    std::vector<Assignment> edits, AssignOptions options = {});

}  // namespace lupatch
