// A .lumod: named values and their new numbers, and no byte of the game. docs/mods.md describes the file.
#pragma once

#include "change/comparison.h"

namespace lupatch {

struct ModValue {
    std::string name;
    Number original;
    Number value;
    /// Empty for every copy.
    std::vector<std::string> only;

    bool operator==(const ModValue&) const = default;
};

struct Mod {
    std::string name;
    std::string author;
    std::string description;
    std::vector<ModValue> values;
};

/// What turns `original` into `modded`. Values have the names of `original`, since that is what a player's game has.
/// `leftOut` gets, in words, each difference that a mod cannot carry. Raises an Error where nothing remains.
std::vector<ModValue> modValuesOf(const Game& original, const Game& modded, std::vector<std::string>& leftOut);

Bytes modBytes(const Mod& mod);
Mod parseMod(Bytes bytes);
Mod readMod(const fs::path& path);
/// Replaces only a file that is a mod.
void writeMod(const fs::path& path, const Mod& mod);

}  // namespace lupatch
