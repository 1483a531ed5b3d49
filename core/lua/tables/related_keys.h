// Finds what an object is for, from the calls that it is handed to. In
//
//     mode:SetGradeScoreAttribute(medals)
//     manager:AddGameModeToLevel(0x966cfae4, mode)
//
// `medals` is handed to `mode`, and `mode` is passed beside a hash, so that hash is related to `medals`.
#pragma once

#include <unordered_map>

#include "lua/tables/script_graph.h"

namespace lupatch::tables {

class RelatedKeys {
public:
    explicit RelatedKeys(const ScriptGraph& graph);

    /// A few strings and hashes, the nearest first. Empty unless the object is the result of a call.
    std::vector<RowKey> of(NodeId object) const;

private:
    struct Neighbours {
        /// Those in the calls that make it or take it as an argument.
        std::vector<RowKey> keys;
        /// The objects whose methods take it as an argument.
        std::vector<NodeId> receivers;
    };

    NodeId objectBehind(NodeId node) const;

    const ScriptGraph& graph_;
    std::unordered_map<NodeId, Neighbours> neighbours_;
};

}  // namespace lupatch::tables
