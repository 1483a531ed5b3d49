#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <utility>

#include "decompiler/choices.h"

namespace lupatch::decompiler {

/// Which rare forms of source a reading reckons with. Each would make ordinary code look worse, so they are tried only
/// for a function that does not come out exact without them.
struct Approach {
    enum class DoBlocks : uint8_t { OnlyWhereClosed, WhereRegistersAreReused, WhereverPossible };

    DoBlocks doBlocks = DoBlocks::OnlyWhereClosed;
    /// Allows `not not x` as a condition, and idle tests inside an expression.
    bool allowsOddTests = false;
    /// Allows `repeat ... until true`, which explains almost any forward jump.
    bool allowsSingleLoops = false;
};

/// What earlier readings of a function found out.
struct Facts {
    /// The values that start a local, by their origin and register.
    std::set<std::pair<int, int>> locals;
    /// How many registers hold a nil at the start, for which the compiler writes no code.
    int leadingNils = 0;
    /// Where a `repeat ... until true` starts and ends.
    std::map<int, int> singleLoops;
    Choices choices;
};

/// Thrown once a new fact is noted.
struct ReadAgain {
    /// The innermost block that starts at this instruction or before it is read again. -1 means the whole function.
    int from = -1;
};

}  // namespace lupatch::decompiler
