// Lists a function's instructions for people to read.
//
// Each instruction gets one line, numbered from 1 as `luac -l` does. The table of opcodes says what each operand is, so
// a constant is shown by its value and a jump by the line that it goes to. Nothing is guessed, so this works for any
// function that could be loaded.
#pragma once

#include "lua/chunk.h"

namespace lupatch::decompiler {

/// Lists the function's own instructions, without those of the functions inside it.
std::string disassembleFunction(const lua::Function& function);

/// Lists every function under its path, such as main, main.1 and main.1.2.
std::string disassemble(const lua::Chunk& chunk);

}  // namespace lupatch::decompiler
