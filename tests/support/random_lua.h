#pragma once

#include <cstdint>
#include <string>

namespace lupatch::test {

/// Writes a Lua 5.1 program that compiles but is not meant to be run. A seed gives the same text on every platform.
std::string randomLuaProgram(uint32_t seed);

}  // namespace lupatch::test
