#pragma once

#include "patch/patch_file.h"

namespace lupatch::patch {

/// Computes what a patch requires of the elements that it removes.
class RemovalChecks {
public:
    explicit RemovalChecks(const Script& script);

    /// Marks an element or list that the patch puts back, and which may therefore have changed.
    void keep(NodeId id) { isKept_[id] = true; }
    bool isKept(NodeId id) const { return isKept_[id]; }

    RemovalCheck of(NodeId element) const;

private:
    const Script& script_;
    std::vector<bool> isKept_;
    /// For each declaration, how many locals are in scope where it is made.
    std::vector<uint32_t> order_;
};

}  // namespace lupatch::patch
