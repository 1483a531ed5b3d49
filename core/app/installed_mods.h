// The list of installed mods, with who wins where they disagree.
#pragma once

#include "app/workspace.h"

namespace lupatch {

/// A value, an asset or a script that several layers want otherwise.
struct Contest {
    std::string name;
    /// A number's name in its script. Otherwise the same as `name`.
    std::string scriptName;
    /// A mod's name, or words such as "your own edit".
    std::string winner;
    std::vector<std::string> losers;
    /// The mods whose formulas build on the winner's value.
    std::vector<std::string> builders;
    /// For a script: why the loser's code is left out, and that code as Lua.
    std::string leftOut;

    /// Names the builders. Empty if there are none.
    std::string remark() const;
    auto operator<=>(const Contest&) const = default;  // NOLINT(modernize-use-nullptr): a clang-tidy 14 bug
};

struct InstalledMod {
    LayerInfo info;
    size_t values = 0;
    /// Those that do not have the mod's value, because another layer wins.
    size_t overridden = 0;
    /// Those that the script no longer has.
    size_t gone = 0;
    /// The files that it stays out of, as the user knows them.
    std::vector<std::string> restored;
    /// True if an update of the game has replaced a file that it was in.
    bool awaitsNextShip = false;
    /// The names of the scripts whose code it changes.
    std::set<std::string> scripts;
    /// The names of the assets that it replaces, and of the files that it adds.
    std::set<std::string> art;
    /// Its requirements that are not met, in words.
    std::vector<std::string> needs;
    /// Those that it wins or loses.
    std::set<Contest> contests;

    /// Such as "2 overridden; restored: global.lu". Empty if all of the mod is in the game.
    std::string note() const;
};

/// Those that change something in the open part of the game. Later ones win.
std::vector<InstalledMod> installedMods(const Workspace& workspace);
/// The same for layers that are not shipped yet.
std::vector<InstalledMod> installedMods(const Workspace& workspace, const Stack& stack);

}  // namespace lupatch
