// Pending edits by name, so that they outlive the loaded game: over a reload, or a crash.
#pragma once

#include "app/ship.h"
#include "change/edits.h"

namespace lupatch {

struct DraftValue {
    std::string name;
    std::string file;
    /// What the file had when the edit was made.
    Number base;
    Number value;
};

struct DraftScript {
    std::string name;
    std::string file;
    /// Of the script that it replaces.
    Digest base;
    Bytes payload;
};

struct Draft {
    std::vector<DraftValue> values;
    std::vector<DraftScript> scripts;

    bool empty() const { return values.empty() && scripts.empty(); }
};

Draft draftOf(const std::vector<Change>& changes, const std::vector<ScriptChange>& scripts);

/// Puts the draft into `edits` and `scripts`, and returns what no longer fits as it did.
std::vector<std::string> applyDraft(const Game& game, const Draft& draft, Edits& edits,
                                    std::vector<ScriptChange>& scripts);

/// Each game has one draft in the user's configuration folder. Saving an empty one removes it.
void saveDraft(const Scope& scope, const Draft& draft);
Draft loadDraft(const Scope& scope);

}  // namespace lupatch
