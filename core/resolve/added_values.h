// Edits to values that a mod's code added. The place of such a value comes from the mod's patch, and so is another in
// the mod's next version. An edit is therefore known by the value's key, and its place is looked up from that.
#pragma once

#include "resolve/originals.h"

namespace lupatch {

/// Gives each such edit its key, while the mods that it was made on are still there. Call it before they change.
void noteKeysOfAddedValues(Stack& stack, Originals& originals);

/// Moves each such edit to where the enabled mods now have its value. If they have none, it waits where it is.
void followAddedValues(Stack& stack, Originals& originals);

/// The same for the game's own values, from one edition of these files to the next. Both games are the originals. An
/// edit whose value is gone gets a place that no script has, and keeps its key.
void moveValuesToEdition(const Game& earlier, const Game& present, const std::set<std::string>& files,
                         ChangeSet& changes);

}  // namespace lupatch
