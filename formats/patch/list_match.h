// Decides which elements of an old and a new list are the same.
#pragma once

#include "patch/fingerprint.h"
#include "patch/sequence.h"

namespace lupatch::patch {

enum class Pairing : uint8_t {
    /// Leaves unpaired what is ambiguous, for following a value.
    Certain,
    /// Pairs all that it can, for a small patch. A wrong pair there costs only size.
    Generous,
};

/// Siblings in a script, in order.
struct Siblings {
    const Script& script;
    const std::vector<NodeId>& nodes;

    size_t size() const { return nodes.size(); }
    const Node& node(size_t position) const { return script[nodes[position]]; }
    const Prints& prints(size_t position) const { return script.prints[nodes[position]]; }
};

/// The links are sorted by `after`. Those of moved elements cross the others.
std::vector<Link> matchLists(const Siblings& before, const Siblings& after, Pairing pairing);

}  // namespace lupatch::patch
