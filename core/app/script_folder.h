// The way back from a folder of scripts that `cat` wrote. The folder remembers, in one hidden file, the text that each
// script was written with. That shows which files were edited, whatever has been shipped since.
#pragma once

#include "app/put.h"

namespace lupatch {

/// `texts` are by file name.
void rememberWrittenScripts(const fs::path& folder, std::map<std::string, Bytes> texts);

/// Call once scripts of the folder are in the game. A file that is then changed back counts as an edit too.
void rememberShippedScripts(const fs::path& folder, const std::vector<EditedScript>& scripts);

/// Each script of the folder, with the copies that the filter admits. A file that is no script of the game is an Error.
std::vector<EditedScript> readScriptFolder(const Game& game, const fs::path& folder, const FileFilter& filter);

}  // namespace lupatch
