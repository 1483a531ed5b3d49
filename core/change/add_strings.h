// Assignments that add strings of game text. They name no cell that the game has, so they are read apart from the
// others.
#pragma once

#include "change/assign.h"

namespace lupatch {

/// Takes out each assignment of the form text.KEY.LANGUAGE=WORDS, and returns the changes that add those strings to
/// the container's language files. LANGUAGE may be a pattern. Raises an Error for a hash that has words already.
ChangeSet takeAddedStrings(const Game& game, std::vector<Assignment>& assignments, std::string_view container,
                           const FileFilter& filter = {});

}  // namespace lupatch
