#pragma once

#include "lua/chunk.h"

namespace lupatch::lua {

/// Raises an Error unless every constant, child, upvalue and jump that the function's own code names exists, every
/// register operand is below 256, every test is followed by a jump, and the code ends in RETURN.
void validate(const Function& function);

}  // namespace lupatch::lua
