// Shipping the user's own edits.
#pragma once

#include "app/deliver.h"

namespace lupatch {

/// The layers with the pending changes as one more on top.
Stack stackWith(Stack stack, ChangeSet pending);

/// The layers once the pending changes have become part of the user's own.
Stack stackAfterShipping(const Workspace& workspace, const ChangeSet& pending);

/// `set`, `put` and the editor's Ship all come down to this.
Plan planShip(const WorkspacePointer& workspace, const ChangeSet& pending, std::string title,
              const Feedback& feedback = {});

/// Setting an asset back leaves no trace in the user's layer, unless it is set back against some other layer, or
/// against what another program has made of the file.
void dropIdleRecords(Stack& stack, const Ledger& ledger);

/// Calls `work` with the original of each of these scripts. Each file is read once.
void forEachOriginal(const Workspace& workspace, const std::vector<ScriptKey>& scripts,
                     const std::function<void(const ScriptKey&, const Payload&)>& work);

}  // namespace lupatch
