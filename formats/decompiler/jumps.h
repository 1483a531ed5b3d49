// Stage 1: what a function's jumps say about its shape.
//
// The compiler lets a jump that would land on another jump go straight to that one's target. So two places count as the
// same where plain jumps lead from both to one instruction.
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
};

class Jumps {
public:
    Jumps(const lua::Function& code, Arena& arena);

    bool isTest(int pc) const;
    /// A jump that no test governs.
    bool isPlain(int pc) const { return pc >= 0 && pc < code_.size() && plain_[pc]; }
    int target(int pc) const { return code_.code[pc].target(pc); }
    int landing(int pc) const;
    bool same(int a, int b) const { return landing(a) == landing(b); }
    bool isTarget(int pc) const { return sources_.contains(pc); }
    /// Whether a jump from outside the stretch lands inside it, after its first instruction.
    bool isEntered(int from, int to) const;

    /// The last jump before `end` that goes back to `head`.
    std::optional<int> lastJumpBack(int head, int end, bool onlyPlain) const;
    /// The region that starts with the test at `pc`, going by the jumps alone.
    std::optional<ValueRegion> valueRegion(int pc, int limit) const;
    /// The place from `from` to `end` that a jump to `target` was meant for.
    std::optional<int> meantPlace(int target, int from, int end) const;

    std::string dump() const;

private:
    bool loadsBooleans(int pc) const;
    std::optional<ValueRegion> regionEndingAt(int start, int end, const std::vector<int>& exits) const;

    const lua::Function& code_;
    Arena& arena_;
    std::vector<bool> plain_;
    std::vector<bool> conditional_;
    std::map<int, std::vector<int>> sources_;
};

}  // namespace lupatch::decompiler
