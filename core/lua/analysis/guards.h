// Part of stage 1: the conditions under which code runs.
//
// Guards form a tree, in which a guard holds when its parent and its own test do. Each way out of a test adds a child
// to the current guard. Where paths meet again, only what they share still holds, which is their common ancestor. Code
// that always runs has the guard kNone.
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
    /// A shortcut up the tree, set by Guards::add.
    GuardId farAncestor = kNone;
};

class Guards {
public:
    GuardId add(Guard guard);
    const Guard& operator[](GuardId id) const { return guards_[id]; }
    const std::vector<Guard>& all() const { return guards_; }
    GuardId commonAncestor(GuardId a, GuardId b) const;

private:
    int depthOf(GuardId id) const { return id == kNone ? 0 : guards_[id].depth; }
    GuardId farOf(GuardId id) const { return id == kNone ? kNone : guards_[id].farAncestor; }

    std::vector<Guard> guards_;
};

}  // namespace lupatch::analysis
