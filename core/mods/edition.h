// How a mod refers to a game and its scripts, in ways that hold for other editions too.
#pragma once

#include "game/game.h"
#include "mods/mod.h"

namespace lupatch {

/// `nb1`, `pip`, `kano` or, for any other Lua, `lua`. Empty where the open files do not show it.
std::string editionOf(const Game& game);
/// What people call it.
std::string_view titleOfEdition(std::string_view edition);
/// Raises an Error that names both games if the mod is for another.
void requireSameGame(const Game& game, const Mod& mod);

/// The name by which a mod knows this script.
std::string modNameOf(const Game& game, const ScriptCopy& copy);
/// As much of a script's digest as a mod keeps.
std::string shortDigestOf(const Script& script);

/// Finds the scripts of one game by the names that mods give them.
class ScriptsByModName {
public:
    explicit ScriptsByModName(const Game& game);

    /// Every copy. A path without its first folders is enough, if only one script has it.
    std::vector<ScriptCopy> find(const std::string& name) const;

private:
    std::map<std::string, std::vector<ScriptCopy>> copies_;
};

/// Whether a container that a mod names is this file. The mod may have been made from another folder of the game.
bool namesSameFile(std::string_view given, std::string_view file);

}  // namespace lupatch
