// Compiles source through the Lua library. Nothing is ever run, and no bytecode is handed to the library.
#pragma once

#include "lua/constant_use.h"
#include "lua/lexer.h"

namespace lupatch::lua {

/// Raises an Error with the line and the cause.
void checkSyntax(std::string_view source);

/// Into the game's dialect, with debug data. Each literal keeps the kind that it is written with, so `0` and `0.0`
/// are two constants. Arithmetic on two literals is left for the game to do.
Chunk compile(std::string_view source);

/// Stores each amount once per function, under the kind met first, as the game's own compiler does.
void shareConstants(Function& function);

struct TracedChunk {
    Chunk chunk;
    /// For each of literalsOf(chunk), the source literal that it came from; -1 for one that the compiler made up.
    std::vector<int> origins;
};

/// Compiles so that every use of a number leads back to its place in the text.
TracedChunk compileTraced(std::string_view source, const std::vector<SourceLiteral>& literals);

}  // namespace lupatch::lua
