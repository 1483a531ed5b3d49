// From a modded game to a mod.
#pragma once

#include "change/comparison.h"
#include "change/compute.h"
#include "change/layers.h"
#include "game/game.h"
#include "mods/mod.h"

namespace lupatch {

/// For a mod that leaves out what other mods did.
struct OtherMods {
    /// A value that the user has set in another mod's code.
    struct ValueInTheirCode {
        ValueKey key;
        Datum value;
        std::string mod;
    };

    /// True for a value that is theirs.
    std::function<bool(const ValueKey&)> hold;
    /// The script with only their code in it, and the same for the whole game.
    std::function<PlacedScript(const ScriptKey&, const Payload& original)> code;
    std::function<GamePointer()> game;
    /// The values that the user has set back to their originals against them.
    std::vector<ValueKey> setBack;
    std::vector<ValueInTheirCode> inTheirCode;
};

/// The part of a mod that adds and removes rows and cells by their names.
struct RowWords {
    std::vector<ModRow> rows;
    std::vector<ModValue> values;
    /// Any other mods, and on top of them a layer that holds what these lines come to.
    Stack resolved;
    /// The game's values that need nothing but these lines.
    std::set<ValueKey> carried;
};

/// What a mod does not carry.
struct NotCarried {
    /// Each difference, in words.
    std::vector<std::string> words;
    /// The scripts whose code is among them.
    std::set<ScriptKey> code;
};

/// Gives the mod what turns `original` into `modded`, whose comparison is given. Values have the names of `original`,
/// since that is what a player's game has. Raises an Error if the mod would carry nothing.
NotCarried fillModFrom(const Game& original, const Game& modded, const Comparison& comparison, const OtherMods* others,
                       const RowWords* words, Mod& mod);

}  // namespace lupatch
