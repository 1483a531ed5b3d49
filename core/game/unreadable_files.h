// What can still be learnt about a file that cannot be opened, so that it blocks as few edits as possible.
#pragma once

#include "game/game.h"

namespace lupatch {

/// Sets `possibleScripts` of each unreadable file, where anything is known. A loose script is named after its file.
/// A damaged container often has an intact record table, which gives the hash of each record's name.
void findPossibleScripts(std::vector<GameFile>& files);

}  // namespace lupatch
