// Finds what the parts of one patch need of each other.
#pragma once

#include "patch/patch_parts.h"
#include "patch/woven_script.h"

namespace lupatch::patch {

/// What is known of a part while the trees are at hand.
struct PartInTree {
    const Fit* fit = nullptr;
    /// Its outermost written elements, in the patched script.
    std::vector<NodeId> elements;
    /// True for a definition that means the same whatever its hunk has around it.
    bool standsAlone = false;
};

/// Fills in `needs`, `code` and `group`. The two lists are in step.
void linkParts(std::vector<Part>& parts, const std::vector<PartInTree>& inTree, const Script& before,
               const WovenScript& after);

}  // namespace lupatch::patch
