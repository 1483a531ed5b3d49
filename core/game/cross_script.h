// What can be said of a script's numbers only once all scripts are read.
#pragma once

#include "game/game.h"

namespace lupatch {

/// Marks and names each number that is the hash of a string in the game.
void recogniseHashes(std::vector<GameFile>& files);
/// The same for a game that has just been read, whose values stay packed until they are needed.
void recogniseHashesWhenUnpacked(std::vector<GameFile>& files);

/// Two loose or zipped scripts with one file name are copies only where they lie in different files and have the same
/// value names. Otherwise each one's other numbers get its folders in front of their names.
void separateNamesakes(std::vector<GameFile>& files, const TopFolder& topFolder);

/// A path's folders as they stand in front of a name: `cmd.build.`
std::string folderPrefixOf(std::string_view path);
void putFoldersInFront(Script& script, const std::string& prefix);

}  // namespace lupatch
