#pragma once

#include <string>
#include <vector>

#include "base/bytes.h"

namespace lupatch::test {

/// Runs a script that a test made under the stock Lua library, and returns each number that it passes to `emit`.
std::vector<double> numbersEmittedBy(ByteView payload);

}  // namespace lupatch::test
