// Tells the Lua language server what the game's scripts know, for completion in other editors.
#pragma once

#include "game/vocabulary.h"

namespace lupatch::checks {

/// The texts of `.luarc.json` and of the definitions, by their paths in a folder of scripts.
std::map<std::string, std::string> languageServerFiles(const Vocabulary& vocabulary);

}  // namespace lupatch::checks
