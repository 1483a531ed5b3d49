#pragma once

#include "lua/chunk.h"

namespace lupatch::lua {

/// The same instructions on the same constants, wherever those lie in their tables. Nested functions are not compared.
bool sameInstructions(const Function& a, const Function& b, bool numbersCount = true);

/// Whether two sources have the same code and comments on the same lines.
bool sameButForSpaces(std::string_view a, std::string_view b);

/// Whether two scripts, both bytecode or both source, differ in no more than numbers, layout and comments.
bool sameButForNumbers(ByteView a, ByteView b);

}  // namespace lupatch::lua
