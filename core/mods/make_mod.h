// From a modded game to a mod.
#pragma once

#include "change/compute.h"
#include "game/game.h"
#include "mods/mod.h"

namespace lupatch {

/// What is left out of a mod because other mods did it.
struct OtherMods {
    /// True for a value that is theirs.
    std::function<bool(const ValueKey&)> hold;
    /// The values that the user has set back to their originals against them. These go into the mod too.
    std::vector<ValueKey> setBack;
    /// The script with only their code in it.
    std::function<PlacedScript(const ScriptKey&, const Payload& original)> code;
};

/// Gives the mod what turns `original` into `modded`. Values have the names of `original`, since that is what a
/// player's game has. Returns, in words, each difference that the mod does not carry. Raises an Error if it carries
/// none.
std::vector<std::string> fillModFrom(const Game& original, const Game& modded, const OtherMods* others, Mod& mod);

}  // namespace lupatch
