// The conditions under which code runs, as a tree: a guard holds when its parent and its own test do.
#pragma once

#include <vector>

#include "lua/opcodes.h"

namespace lupatch::analysis {

using NodeId = int;
using GuardId = int;
constexpr int kNone = -1;

struct Guard {
    GuardId parent = kNone;
    /// Eq, Lt, Le or Test on the nodes, and whether it holds.
    lua::Op op = lua::Op::Test;
    NodeId left = kNone;
    NodeId right = kNone;
    bool holds = true;
    /// In place of a test of its own: one of these guards' tests holds.
    std::vector<GuardId> anyOf;

    int depth = 0;
    GuardId farAncestor = kNone;
};

class Guards {
public:
    GuardId add(Guard guard);
    const Guard& operator[](GuardId id) const { return guards_[id]; }
    GuardId commonAncestor(GuardId a, GuardId b) const;

private:
    int depthOf(GuardId id) const { return id == kNone ? 0 : guards_[id].depth; }
    GuardId farOf(GuardId id) const { return id == kNone ? kNone : guards_[id].farAncestor; }

    std::vector<Guard> guards_;
};

}  // namespace lupatch::analysis
