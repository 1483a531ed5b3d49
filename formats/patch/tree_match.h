// Decides which nodes of an old and a new script are the same.
#pragma once

#include "patch/list_match.h"

namespace lupatch::patch {

/// Each node's partner in the other script, or kNoNode. Partners have the same type, unless both are names.
struct TreeMatch {
    std::vector<NodeId> toAfter;
    std::vector<NodeId> toBefore;
};

TreeMatch matchTrees(const Script& before, const Script& after, Pairing pairing);

}  // namespace lupatch::patch
