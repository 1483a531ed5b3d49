// The first stage of the decompiler: what a function's jumps say about its shape.
//
// Lua 5.1 has no `goto`, so each jump comes from a loop, an `if`, a `break`, or an `and` or `or`. One pass sorts them
// into conditional jumps, which follow a test, and plain ones, and lists them by target. The later stages then ask
// questions. A jump back shows the head of a loop. A stretch that starts with a test, and whose jumps all stay inside
// it or go to its end, may work out a single value.
//
// One habit of the compiler makes this hard. It lets a forward jump that would land on another jump go straight to that
// one's target. So a jump may have been meant for its target, or for any later plain jump with the same target. Only
// the jumps that carry the value of an `and` or an `or` are never redirected.
//
// Throughout the decompiler, `pc` is the index of an instruction, and a stretch of code leaves out its end.
#pragma once

#include <map>
#include <optional>

#include "decompiler/tree.h"

namespace lupatch::decompiler {

/// A stretch of code that may work out one value with `and`, `or`, `not` or a comparison.
struct ValueRegion {
    /// The register that gets the value.
    int reg = 0;
    int end = 0;
    /// The first of two instructions that load `false` and `true`, or -1 where the region has none.
    int booleans = -1;
    /// True for tests that lead to the instruction after them whatever they find, as in `a and nil or b`. They give no
    /// value themselves, but may be the start of the value that follows.
    bool isIdle = false;
    /// True for `x = a and b or x`. Its last operand needs no code, so a jump to that goes to the end without a value.
    bool endsInOwnValue = false;
};

/// Whether the test leaves the value that it tests in `reg` when it jumps.
inline bool carriesValue(lua::Instruction test, int reg) {
    return (test.op() == lua::Op::Test || test.op() == lua::Op::TestSet) && test.a() == reg;
}

class Jumps {
public:
    Jumps(const lua::Function& code, Arena& arena);

    /// True for an instruction that decides whether the jump after it is taken, apart from the end of a `for` loop.
    bool isTest(int pc) const;
    /// True for a jump that is always taken.
    bool isPlain(int pc) const { return pc >= 0 && pc < code_.size() && plain_[pc]; }
    int target(int pc) const { return code_.code[pc].target(pc); }
    /// The target that the compiler gives to a jump that is meant for `place`.
    int landing(int place) const { return isPlain(place) ? target(place) : place; }
    /// Whether a jump to `target` may have been meant for `place`.
    bool mayMean(int target, int place) const { return target == place || target == landing(place); }
    /// True for the jump with which `for ... in` goes to the call of its iterator.
    bool startsGenericFor(int pc) const;
    /// True for the pair of instructions that turn the outcome of a test into `false` or `true`.
    bool loadsBooleans(int pc) const;
    bool isTarget(int pc) const { return sources_.contains(pc); }
    /// Whether a jump from outside the stretch lands inside it, after its first instruction.
    bool isEnteredFromOutside(int from, int to) const;

    /// Whether every jump in the stretch stays inside it or is meant for its end.
    bool isSelfContained(int from, int to) const;

    /// Returns the last jump before `end` that goes back to `head`.
    std::optional<int> lastJumpBack(int head, int end) const;
    /// Returns the region that starts with the test at `pc` and ends by `limit`. It goes by the jumps alone, so the
    /// region may still turn out to hold statements.
    std::optional<ValueRegion> valueRegion(int pc, int limit) const;
    /// Returns the place from `from` to `end` that a jump to `target` was meant for, unless that was a `break`.
    std::optional<int> meantPlace(int target, int from, int end) const;
    /// Lists the plain jumps to `target` before `end` at which a block that starts at `from` can end.
    std::vector<int> breaksThatCanFollow(int target, int from, int end) const;

    /// Lists the loops and tests, for `cat --stage jumps`.
    std::string dump() const;

private:
    /// `exits` are the conditional jumps that go to `end`.
    std::optional<ValueRegion> regionEndingAt(int start, int end, const std::vector<int>& exits) const;

    const lua::Function& code_;
    Arena& arena_;
    std::vector<bool> plain_;
    std::vector<bool> conditional_;
    /// For each target, the jumps that go there, in the order of the code.
    std::map<int, std::vector<int>> sources_;
};

}  // namespace lupatch::decompiler
