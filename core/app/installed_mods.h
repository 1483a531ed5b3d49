// The list of installed mods, with who wins where they disagree.
#pragma once

#include "app/workspace.h"

namespace lupatch {

/// A value or a script that several layers want otherwise.
struct Contest {
    std::string name;
    /// A mod's name, or words such as "your own edit".
    std::string winner;
    std::vector<std::string> losers;

    auto operator<=>(const Contest&) const = default;  // NOLINT(modernize-use-nullptr): a clang-tidy 14 bug
};

struct InstalledMod {
    LayerInfo info;
    size_t values = 0;
    /// Those that do not have the mod's value, because another layer wins or the script no longer has them.
    size_t overridden = 0;
    /// The names of the scripts whose code it changes.
    std::set<std::string> scripts;
    /// Those that it wins or loses.
    std::set<Contest> contests;
};

/// Those that change something in the open part of the game. Later ones win.
std::vector<InstalledMod> installedMods(const Workspace& workspace);

}  // namespace lupatch
