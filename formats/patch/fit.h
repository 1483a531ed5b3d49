// Finds where the hunks of a patch go in a script.
#pragma once

#include "patch/patch_file.h"

namespace lupatch::patch {

/// A hunk with its places found.
struct Fit {
    const Hunk* hunk = nullptr;
    /// Why the hunk does not fit; empty if it does.
    std::string misfit;
    /// The written code goes before the element at this position of this list.
    NodeId list = kNoNode;
    size_t position = 0;
    std::vector<NodeId> removed;
    /// For each binding, the declaration that it means; kNoNode for a global.
    std::vector<NodeId> declarations;
    /// For each written line, the code that it keeps: nothing, one list, or a run of elements.
    std::vector<std::vector<NodeId>> kept;
};

std::vector<Fit> fitHunks(const std::vector<Hunk>& hunks, const Script& script);

}  // namespace lupatch::patch
