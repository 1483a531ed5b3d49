// Mods that need other mods.
#pragma once

#include "app/workspace.h"
#include "mods/mod.h"

namespace lupatch {

/// Raises an Error that names both mods if the change of the list breaks a requirement. One that was broken already,
/// as by a restore, does not stand in the way of mending things.
void requireRequirementsKept(const Stack& before, const Stack& after);

/// Moves each mod below those that require it, and leaves all else in its order. A circle is an Error, with the place
/// in the source of one of the `given` mods.
void putRequiredModsFirst(Stack& stack, const std::vector<const Mod*>& given);

}  // namespace lupatch
