#pragma once

#include "lua/words.h"

namespace lupatch::lua {

/// Changes the given numbers and words, and no other use of their constants. A word must keep its type.
void editLiterals(Chunk& chunk, const NumberEdits& numbers, const WordEdits& words = {});

}  // namespace lupatch::lua
