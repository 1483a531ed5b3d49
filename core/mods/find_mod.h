// Finds the mod in what a user has downloaded or written: a zip or a folder may have it inside further folders.
#pragma once

#include "mods/mod.h"
#include "mods/mod_folder.h"

namespace lupatch {

/// Takes the mod that lies least deep, and refuses several. `Mod::unread` gets every file that is no part of it.
Mod findMod(ModFolder folder, std::string_view fallbackName);

}  // namespace lupatch
