// The edits that change a table's shape: rows that come and go, and cells that a script gains or loses. They become
// code like any other, so layers, merging and undo need nothing more for them.
//
// One batch has five stages: add rows, write blank cells, put the given values into that new code, take cells out, and
// remove rows. So every name in a batch means the table with the batch's own rows, before any is removed. The values
// go into the code because that is what tells one mod's new combo step from another's.
#pragma once

#include "change/assign.h"
#include "change/take_script.h"

namespace lupatch {

struct ReshapeOptions {
    AssignOptions assign;
    /// Whether an edit that names an unknown row is left as it is, for a game that has more rows.
    bool leavesUnknown = false;
    /// A game with further code, whose cells are not written a second time and whose counting columns are continued.
    std::function<const Game&()> fullerGame;
};

struct Reshaped {
    /// They may have any size.
    std::map<ScriptKey, WantedScript> scripts;
    /// The text of new rows.
    ChangeSet strings;
    /// What the user should know.
    std::vector<std::string> notes;
};

/// False where it is certain that `assign` alone can do the edit.
bool mayReshape(const Game& game, const Assignment& edit);

/// Does all that `assign` cannot, and leaves in `edits` what `assign` should then do on the new game: each edit keeps
/// its position, and is marked as done, becomes the value that was written, or gets the name that its cell has then.
Reshaped reshape(const GamePointer& game, std::vector<Assignment>& edits, const ReshapeOptions& options,
                 ScriptComputer& computer);

/// Makes one of those scripts the work of the stack's layer of that kind. Raises an Error if it has no room.
void takeReshapedScript(Stack& stack, LayerKind kind, const ScriptKey& key, const Payload& original,
                        WantedScript wanted, ScriptComputer& computer, const Catalog& catalog);

}  // namespace lupatch
