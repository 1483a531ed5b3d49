// Pending changes in a form that outlives the loaded game: over a reload, or a crash.
#pragma once

#include "app/workspace.h"

namespace lupatch {

struct Draft {
    /// A value of a draft that release 0.1.0 wrote, which knew it only by name.
    struct NamedValue {
        std::string name;
        std::string file;
        Number base;
        Number value;
    };

    /// A whole script of such a draft.
    struct WholeScript {
        std::string name;
        std::string file;
        Digest base;
        Bytes payload;
    };

    /// Its files are named as in the folder that was opened, since the history may move to a folder above.
    ChangeSet changes;
    /// What the game had when the draft was made: each value, and as `takenFrom` the id of the user's shipped code.
    ChangeSet replaced;
    /// The original of each script. Places only mean the same while that is the same.
    std::map<ScriptKey, Digest> originals;
    std::vector<NamedValue> namedValues;
    std::vector<WholeScript> wholeScripts;

    bool empty() const { return changes.empty() && namedValues.empty() && wholeScripts.empty(); }
};

Draft draftOf(const Workspace& workspace, const ChangeSet& pending);

/// The draft as pending changes. `notes` gets what no longer fits as it did.
ChangeSet pendingFrom(const Workspace& workspace, const Draft& draft, std::vector<std::string>& notes);

/// Each game has one draft in the user's configuration folder. Saving an empty one removes it.
void saveDraft(const Scope& scope, const Draft& draft);
Draft loadDraft(const Scope& scope);

}  // namespace lupatch
