// ReStuff runs a file from `lua_mods` in its working folder in place of every copy of a script, so that no edit to that
// script shows in the game.
#pragma once

#include "app/effects.h"

namespace lupatch {

struct ScriptOverride {
    fs::path file;
    /// Its path from `lua_mods` on, which says nothing about the user's computer.
    std::string shortName;
    std::string script;
    /// Whether one of the script's copies differs from its original.
    bool hidesChange = false;

    /// Names the file, and says what to do.
    std::string warning() const;
};

/// None if the folder has no `lua_mods`.
std::optional<fs::path> luaModsIn(const fs::path& workingFolder);

/// Each `lua_mods` that may apply to the game: of the ReStuff that it lies in, and of the one remembered for it.
std::vector<fs::path> findLuaMods(const Scope& scope);

/// The files in those folders that replace one of these scripts, or any of the game's. Each is given once.
std::vector<ScriptOverride> findOverrides(const std::vector<fs::path>& luaMods, const std::vector<ScriptCopy>& copies);
std::vector<ScriptOverride> findOverrides(const std::vector<fs::path>& luaMods, const Game& game);

/// A warning for each file that would hide what a ship changes.
std::vector<std::string> luaModsWarnings(const Game& game, const std::vector<ScriptTransition>& transitions);

}  // namespace lupatch
