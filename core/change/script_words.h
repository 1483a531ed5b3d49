// Turns what a user typed into a word that a script can hold.
#pragma once

#include <map>

#include "game/game.h"

namespace lupatch {

/// Remembers what it has looked up, since that can mean reading scripts again.
class ScriptWords {
public:
    explicit ScriptWords(const Game& game) : game_(game) {}

    /// A string comes back in the encoding of the copy's script, and a symbol in the game's own letter case. Raises an
    /// Error, with the nearest known symbols, for one that no script of the game sets or reads.
    Datum fit(const Copy& copy, const Datum& typed);

private:
    std::string encode(const Copy& copy, const std::string& words);
    std::string knownSymbol(const Copy& copy, const std::string& typed);

    const Game& game_;
    std::map<const Script*, bool> isLatin1_;
    std::map<std::string, std::string> symbols_;
};

}  // namespace lupatch
