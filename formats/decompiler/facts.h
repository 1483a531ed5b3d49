// What one reading of a function starts from: the approach to take, and what earlier readings found out.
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
    /// Where a `do` block may be taken to end: only at a CLOSE instruction, also where the registers of its locals are
    /// used as temporaries again, or also where they may only be assigned to.
    enum class DoBlocks : uint8_t { OnlyWhereClosed, WhereRegistersAreReused, WhereverPossible };

    DoBlocks doBlocks = DoBlocks::OnlyWhereClosed;
    /// Allows `not not x` as a condition, and idle tests inside an expression.
    bool allowsOddTests = false;
    /// Allows `repeat ... until true`, which explains almost any forward jump.
    bool allowsSingleLoops = false;
};

/// A value's origin says where in the code it was made, and stays the same from one reading to the next. The result of
/// an `and` or an `or` lies between two instructions, so there are two origins for each.
constexpr int originAt(int pc) {
    return 2 * pc;
}
constexpr int originAfter(int pc) {
    return 2 * pc + 1;
}
constexpr int instructionOf(int origin) {
    return origin / 2;
}

/// What earlier readings of a function found out.
struct Facts {
    /// The values that start a local, by their origin and register.
    std::set<std::pair<int, int>> locals;
    /// How many registers hold a nil at the start, for which the compiler writes no code.
    int leadingNils = 0;
    /// For the start of each `repeat ... until true`, its end. Such a loop has no instruction of its own.
    std::map<int, int> singleLoops;
    Choices choices;
};

/// This is thrown once a new fact has been noted that the code read so far did not allow for.
struct ReadAgain {
    /// The innermost block that starts at this instruction or before it is read again. -1 means the whole function.
    int from = -1;
};

}  // namespace lupatch::decompiler
