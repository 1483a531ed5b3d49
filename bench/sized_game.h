// A game for the benchmark of growth. It has a little of all that commands work on, and any amount of it can be raised.
#pragma once

#include "platform/paths.h"

namespace lupatch::bench {

struct GameSize {
    /// Each has a script of its own, and a copy of one that all share.
    int containers = 2;
    /// All in one container.
    int scripts = 2;
    /// In the catalog's table `bear`, and again in a table `crates` that is found by its shape.
    int rows = 10;
    /// `do` blocks side by side, in one function.
    int blocks = 2;
    /// In each of two languages.
    int strings = 10;
    /// Applied already. Each sets a value of its own and contests one with all the others, and every tenth has a rule.
    int mods = 2;
    /// Made already, each to another value.
    int ships = 2;
    /// True for a folder of Lua source, in which the `scripts` are all named `init.lua`. Such a game has no text.
    bool isSource = false;
};

/// Writes `game` as shipped so far, `original` as it was before, and a source folder under `mods` for each mod.
void writeSizedGame(const GameSize& size, const fs::path& folder);

/// The source folders of its mods.
std::vector<std::string> modsOfSizedGame(const GameSize& size, const fs::path& folder);

}  // namespace lupatch::bench
