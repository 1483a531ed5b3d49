#pragma once

#include <string>
#include <vector>

#include "base/bytes.h"

namespace lupatch::test {

/// Runs a script that a test made under the stock Lua library, and returns each number that it passes to `emit`.
/// The source in `prelude` runs first.
std::vector<double> numbersEmittedBy(ByteView payload, const std::string& prelude = {});

/// As the stock Lua library compiles it.
Bytes stockBytecodeOf(std::string_view source);

}  // namespace lupatch::test
