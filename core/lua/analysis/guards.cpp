#include "lua/analysis/guards.h"

namespace lupatch::analysis {

// A chain of thousands of `elseif` makes a tree that deep, and climbing it step by step at every join would take
// quadratic time. So each guard also points to a far ancestor. Where the parent's two next leaps are equally long, the
// new guard leaps over both (skew-binary jump pointers), and any ancestor is then a logarithmic number of steps away.
GuardId Guards::add(Guard guard) {
    const GuardId parent = guard.parent;
    const GuardId far = farOf(parent);
    guard.depth = depthOf(parent) + 1;
    guard.farAncestor = depthOf(parent) - depthOf(far) == depthOf(far) - depthOf(farOf(far)) ? farOf(far) : parent;
    guards_.push_back(std::move(guard));
    return static_cast<GuardId>(guards_.size()) - 1;
}

GuardId Guards::commonAncestor(GuardId a, GuardId b) const {
    if (depthOf(a) < depthOf(b)) std::swap(a, b);
    while (depthOf(a) > depthOf(b)) a = depthOf(farOf(a)) >= depthOf(b) ? farOf(a) : guards_[a].parent;
    while (a != b) {
        const bool leap = farOf(a) != farOf(b);
        a = leap ? farOf(a) : guards_[a].parent;
        b = leap ? farOf(b) : guards_[b].parent;
    }
    return a;
}

}  // namespace lupatch::analysis
