// Names for hashes. Bytecode holds a hash as a bare number, so its name has to be found elsewhere in the game.
#pragma once

#include "game/game.h"

namespace lupatch {

class HashNames {
public:
    explicit HashNames(const Game& game);

    /// The first of these that there is: a word of the game with this hash, a global that is set to it, and one of the
    /// catalog's patterns filled with the game's words. Empty if there is none.
    std::string_view nameOf(uint32_t hash) const;
    /// Also tries the catalog's further patterns, which takes longer the first time.
    std::string_view anyNameOf(uint32_t hash) const;
    /// The words that the game first had under this hash, in English if it has that. This reads the game's text.
    std::string_view textOf(uint32_t hash) const;
    std::string_view nameOrTextOf(uint32_t hash) const { return nameOf(hash).empty() ? textOf(hash) : nameOf(hash); }
    /// True for the key of a row that was added under this name. See Script::givenNames.
    bool isGiven(uint32_t hash) const { return given_.contains(hash); }
    /// The hash that a global is set to.
    std::optional<uint32_t> heldBy(const std::string& global) const;
    /// The level in the pattern that has this hash. Empty if there is none.
    std::string_view levelOf(uint32_t hash) const;

private:
    struct Name {
        std::string name;
        std::string level;
    };

    /// Calls `take` with each name that the pattern gives, and the level in it.
    void fillPattern(const std::string& pattern,
                     const std::function<void(const std::string&, const std::string&)>& take) const;

    const Game& game_;
    std::set<std::string_view> words_;
    std::set<std::string> levels_;
    std::unordered_map<uint32_t, Name> names_;
    Lazy<std::unordered_map<uint32_t, std::string>> furtherNames_;
    std::set<uint32_t> given_;
    std::unordered_map<std::string_view, uint32_t> held_;
};

/// The level that a script's or a file's name starts with, spelled for output: `ep1_cha4` for `ep1cha4_npcs`. Empty if
/// it starts with none.
std::string levelInName(const Catalog& catalog, std::string_view name);

}  // namespace lupatch
