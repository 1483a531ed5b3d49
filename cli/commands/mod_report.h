// How mods are shown, to people and as JSON.
#pragma once

#include "app/installed_mods.h"
#include "console.h"
#include "mods/mod.h"

namespace lupatch::cli {

Json modJson(const Mod& mod);
/// All that it does, its code in full.
void printMod(Console& console, const Mod& mod);

Json installedModsJson(const std::vector<InstalledMod>& mods);
void printInstalledMods(Console& console, const std::vector<InstalledMod>& mods);

}  // namespace lupatch::cli
