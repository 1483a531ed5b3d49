// Pending edits by name, so that they outlive the loaded game: over a reload, or a crash.
#pragma once

#include "edit/edits.h"

namespace lupatch {

struct DraftValue {
    std::string name;
    std::string file;
    /// What the file had when the edit was made.
    Number base;
    Number value;
};

struct Draft {
    std::vector<DraftValue> values;

    bool empty() const { return values.empty(); }
};

Draft draftOf(const std::vector<Change>& changes);

/// Puts the draft into `edits`, and returns what no longer fits as it did.
std::vector<std::string> applyDraft(const Game& game, const Draft& draft, Edits& edits);

/// Each game has one draft in the user's configuration folder. Saving an empty one removes it.
void saveDraft(const Scope& scope, const Draft& draft);
Draft loadDraft(const Scope& scope);

}  // namespace lupatch
