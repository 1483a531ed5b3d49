// Works out, for each instruction, how many registers must be in use before it.
//
// The compiler hands out registers like a stack. So an instruction that reads a register shows that this one and all
// below it are in use, and one that writes a register shows the same for all below it. One pass from the last
// instruction to the first carries that need backwards, until it meets the write that may have pushed the register.
// Where fewer registers are needed than there are locals, a `do` block may have ended. Stripped code has no other sign
// of that, unless a closure captured one of the block's locals.
#pragma once

#include "decompiler/jumps.h"

namespace lupatch::decompiler {

/// Has one entry for each instruction, and one for the end of the code.
std::vector<int> registersNeeded(const lua::Function& code, const Jumps& jumps);

}  // namespace lupatch::decompiler
