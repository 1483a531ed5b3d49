// Finds the conflicts of mods that are being applied, and settles them.
#pragma once

#include "change/layers.h"

namespace lupatch {

/// One value or script that a mod wants otherwise than another mod, or than the user's own edit.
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

/// What a value was before any change. None for one that code added.
using OriginalValue = std::function<std::optional<Datum>(const ValueKey&)>;

/// The mods that are being applied, by their ids, each with the values that its earlier version changed.
using NewMods = std::map<std::string, std::set<ValueKey>>;

/// The stack has the new mods, resolved. Returns the conflicts of their values, which it has settled as `prefer` says.
/// The loser of a conflict keeps its value, and wins when the other goes.
std::vector<Conflict> settleValueConflicts(Stack& stack, const NewMods& newMods, Prefer prefer,
                                           const OriginalValue& originalOf);

}  // namespace lupatch
