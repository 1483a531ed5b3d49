// Puts mods into a stack of layers, and finds and settles their conflicts.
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
    /// Only for code, where `current` and `wanted` are the lines that each side writes: why both cannot be had.
    std::string cause;

    std::string text() const;
    bool operator==(const Conflict&) const = default;
};

enum class Prefer : uint8_t { Current, New };

/// What a value was before any change. None for one that code added.
using OriginalValue = std::function<std::optional<Datum>(const ValueKey&)>;

/// A mod goes above the others, or in the place of one with its name. Returns the conflicts, which it has settled as
/// `prefer` says. The loser of a conflict keeps its value, and wins when the other goes.
std::vector<Conflict> installMods(Stack& stack, std::vector<Layer> mods, Prefer prefer,
                                  const OriginalValue& originalOf);

/// Forgets that the user chose this layer over others, so that it starts afresh if it is ever installed again.
void forgetChoicesFor(Stack& stack, const std::string& id);

}  // namespace lupatch
