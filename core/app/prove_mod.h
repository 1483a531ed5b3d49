// Applies a mod that has just been made, in memory, to see that it gives its author's game.
#pragma once

#include "change/comparison.h"
#include "resolve/originals.h"

namespace lupatch {

/// `below` has the mods that it is made on top of, if any. `comparison` is that of the originals with `modded`. The
/// scripts in `codeLeftOut` are known to differ, and so is a string that the author removed. Raises an Error that names
/// any other difference.
void proveMod(const Mod& mod, Stack below, Originals& originals, const Game& modded, const Comparison& comparison,
              const std::set<ScriptKey>& codeLeftOut);

}  // namespace lupatch
