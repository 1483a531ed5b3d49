// Stage 1: what a function's jumps say about its shape.
//
// The compiler lets a forward jump that would land on another jump go straight to that one's target. So a jump may have
// been meant for its target, or for any later plain jump with the same target.
#pragma once

#include <map>
#include <optional>

#include "decompiler/tree.h"

namespace lupatch::decompiler {

/// Code that may work out one value with `and`, `or`, `not` or a comparison.
struct ValueRegion {
    int reg = 0;
    int end = 0;
    /// Where `false` and then `true` are loaded; -1 where they are not.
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

    bool isTest(int pc) const;
    /// A jump that no test governs.
    bool isPlain(int pc) const { return pc >= 0 && pc < code_.size() && plain_[pc]; }
    int target(int pc) const { return code_.code[pc].target(pc); }
    /// The target that the compiler gives to a jump that is meant for `place`.
    int landing(int place) const { return isPlain(place) ? target(place) : place; }
    bool mayMean(int target, int place) const { return target == place || target == landing(place); }
    bool startsGenericFor(int pc) const;
    bool loadsBooleans(int pc) const;
    bool isTarget(int pc) const { return sources_.contains(pc); }
    /// Whether a jump from outside the stretch lands inside it, after its first instruction.
    bool isEntered(int from, int to) const;

    /// Whether every jump in the stretch stays inside it or is meant for its end.
    bool isSelfContained(int from, int to) const;

    /// The last jump before `end` that goes back to `head`.
    std::optional<int> lastJumpBack(int head, int end) const;
    /// The region that starts with the test at `pc`, going by the jumps alone.
    std::optional<ValueRegion> valueRegion(int pc, int limit) const;
    /// The place from `from` to `end` that a jump to `target` was meant for, unless that was a `break`.
    std::optional<int> meantPlace(int target, int from, int end) const;
    /// The plain jumps to `target` before `end` at which a block that starts at `from` can end.
    std::vector<int> breaksThatCanFollow(int target, int from, int end) const;

    std::string dump() const;

private:
    std::optional<ValueRegion> regionEndingAt(int start, int end, const std::vector<int>& exits) const;

    const lua::Function& code_;
    Arena& arena_;
    std::vector<bool> plain_;
    std::vector<bool> conditional_;
    std::map<int, std::vector<int>> sources_;
};

}  // namespace lupatch::decompiler
