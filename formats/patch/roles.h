// Tells the locals of one parameter list or declaration apart by how they are used, since their positions may change.
#pragma once

#include <unordered_map>

#include "patch/fingerprint.h"

namespace lupatch::patch {

/// Fingerprints of a local's first and last use. None for one that is never used.
using Role = std::vector<Print>;

class Roles {
public:
    explicit Roles(const Script& script) : script_(script) {}

    /// One for each name of the list that this definition is in.
    std::vector<Role> ofListWith(NodeId definition);

    /// The definition among `names` that has the role which was at `position`; kNoNode if that is uncertain.
    NodeId follow(NodeId names, const std::vector<Role>& roles, size_t position);

private:
    struct ListUses {
        std::vector<Role> roles;
        /// For the fingerprint of each use, the position of its local.
        std::unordered_map<Print, size_t> positions;
    };

    const ListUses& usesOf(NodeId names);

    const Script& script_;
    /// For each list of names, the uses of its definitions, in the order of the script.
    std::optional<std::unordered_map<NodeId, std::vector<NodeId>>> uses_;
    std::unordered_map<NodeId, ListUses> lists_;
};

}  // namespace lupatch::patch
