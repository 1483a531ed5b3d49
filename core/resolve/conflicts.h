// Finds the conflicts of mods that are being applied, and settles them.
#pragma once

#include "change/layers.h"

namespace lupatch {

/// One value, asset or script that a mod wants otherwise than another mod, or than the user's own edit.
struct Conflict {
    std::string name;
    std::string holder;
    std::string current;
    std::string mod;
    std::string wanted;
    /// Only for code, where `current` and `wanted` are the Lua that each side stands to lose: why both cannot be had.
    std::string cause;

    std::string text() const;
    bool operator==(const Conflict&) const = default;
};

enum class Prefer : uint8_t { Current, New };

/// How the user wants conflicts settled.
struct Preferences {
    /// Each is a pattern for the names of cells and scripts, and the last one that matches counts.
    std::vector<std::pair<std::string, Prefer>> sides;
    /// The ids of mods that come with the conflicts among them settled, as those of a profile do.
    std::set<std::string> settledMods;

    /// From `new`, `current`, or one of those after `NAME=`. A side for all goes below the named ones.
    void add(std::string_view typed);
    /// None if the user has not said.
    std::optional<Prefer> sideOf(const std::string& conflict) const;
    bool areSettled(const std::string& id, const std::string& otherId) const {
        return settledMods.contains(id) && settledMods.contains(otherId);
    }
};

/// What a value was before any change. None for one that code added.
using OriginalValue = std::function<std::optional<Datum>(const ValueKey&)>;

/// The mods that are being applied, by their ids, each with the changes of its earlier version.
using NewMods = std::map<std::string, ChangeSet>;

/// The stack has the new mods, resolved. Returns the conflicts of their values, assets and files, which it has settled
/// as `prefer` says. The loser of a conflict keeps its change, and wins when the other goes.
std::vector<Conflict> settleValueConflicts(Stack& stack, const NewMods& newMods, const Preferences& prefer,
                                           const OriginalValue& originalOf);

}  // namespace lupatch
