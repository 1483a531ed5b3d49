// How mods are shown, to people and as JSON.
#pragma once

#include "app/installed_mods.h"
#include "command.h"
#include "console.h"
#include "mods/mod.h"
#include "mods/options.h"

namespace lupatch::cli {

Json modJson(const Mod& mod);
/// All that it does, its code in full.
void printMod(Console& console, const Mod& mod, const ChosenOptions& chosen = {});

/// From each NAME=VALUE that the parameter has.
ChosenOptions typedOptions(const Call& call, std::string_view parameter);
Json optionsJson(const std::vector<ModOption>& options, const ChosenOptions& chosen);
void printOptions(Console& console, const std::vector<ModOption>& options, const ChosenOptions& chosen);

Json installedModsJson(const std::vector<InstalledMod>& mods);
void printInstalledMods(Console& console, const std::vector<InstalledMod>& mods);

}  // namespace lupatch::cli
