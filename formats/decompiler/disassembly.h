#pragma once

#include "lua/chunk.h"

namespace lupatch::decompiler {

/// Its own instructions, a line each, with constants spelled out.
std::string disassembleFunction(const lua::Function& function);

/// Every function, under its path: main, main.1, main.1.2.
std::string disassemble(const lua::Chunk& chunk);

}  // namespace lupatch::decompiler
