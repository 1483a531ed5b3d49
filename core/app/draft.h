// Pending changes in a form that outlives the loaded game: over a reload, or a crash.
#pragma once

#include "app/mod_choices.h"
#include "app/workspace.h"

namespace lupatch {

/// All that the editor has not shipped yet.
struct Pending {
    ChangeSet changes;
    ModChoices mods;
    /// Edits to the rows of a mod that is switched off. They are as in a draft, and come back with their mod.
    ChangeSet waiting;

    bool operator==(const Pending&) const = default;
};

/// What was typed in a script and is no change yet, as when it does not compile.
struct UnfinishedText {
    ScriptKey script;
    /// The script's text when the typing began.
    std::string startedFrom;
    std::string text;
};
using UnfinishedTexts = std::vector<std::shared_ptr<const UnfinishedText>>;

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

    ModChoices mods;
    /// Their files have the names that the history gives them.
    UnfinishedTexts unfinished;

    bool empty() const {
        return changes.empty() && namedValues.empty() && wholeScripts.empty() && mods.empty() && unfinished.empty();
    }
};

Draft draftOf(const Workspace& workspace, const Pending& all);

/// The draft as pending changes. `notes` gets what no longer fits as it did.
Pending pendingFrom(const Workspace& workspace, const Draft& draft, std::vector<std::string>& notes);

/// Each game has one draft in the user's configuration folder. Saving an empty one removes it.
void saveDraft(const Scope& scope, const Draft& draft);
Draft loadDraft(const Scope& scope);

}  // namespace lupatch
