// Assignments that make strings of game text come and go. `Edits` can only hold values that the game has, so these are
// taken out before the other assignments are applied, and become a change set at once.
#pragma once

#include "change/edits.h"

namespace lupatch {

/// Takes out each assignment of the form text.KEY.LANGUAGE=WORDS, and returns the changes that add those strings to
/// the container's language files. LANGUAGE may be a pattern. Raises an Error for a hash that has words already.
ChangeSet takeAddedStrings(const Game& game, std::vector<Assignment>& assignments, std::string_view container,
                           const FileFilter& filter = {});

/// A string that was added has no original words, so setting it to `original` removes it. Returns those removals, and
/// narrows each such assignment to the strings that do have an original.
ChangeSet takeRemovedStrings(const Game& game, std::vector<Assignment>& assignments, const FileFilter& filter = {});

}  // namespace lupatch
