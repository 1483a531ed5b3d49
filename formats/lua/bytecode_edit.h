#pragma once

#include "lua/constant_use.h"

namespace lupatch::lua {

/// Changes the given literals and no other use of their constants.
void editLiterals(Chunk& chunk, const NumberEdits& edits);

}  // namespace lupatch::lua
