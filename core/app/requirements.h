// Mods that need other mods.
#pragma once

#include "app/workspace.h"
#include "mods/mod.h"

namespace lupatch {

struct UnmetRequirement {
    std::string mod;
    std::string requirement;
    /// What the required mod is, such as "switched off".
    std::string trouble;

    auto operator<=>(const UnmetRequirement&) const = default;  // NOLINT(modernize-use-nullptr): a clang-tidy 14 bug
};

/// Those of the enabled mods.
std::set<UnmetRequirement> unmetRequirements(const Stack& stack);

/// Raises an Error that names both mods if the change of the list breaks a requirement. One that was broken already,
/// as by a restore, does not stand in the way of mending things.
void requireRequirementsKept(const Stack& before, const Stack& after);

/// Moves each mod below those that require it, and leaves all else in its order. A circle is an Error, with the place
/// in the source of one of the `given` mods.
void putRequiredModsFirst(Stack& stack, const std::vector<const Mod*>& given);

}  // namespace lupatch
