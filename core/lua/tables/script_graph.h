// The questions about a script's graph that every way of finding records asks.
#pragma once

#include <span>

#include "lua/analysis/flow.h"
#include "lua/tables/records.h"

namespace lupatch::tables {

using analysis::Call;
using analysis::Consumer;
using analysis::FieldStore;
using analysis::Flow;
using analysis::kNone;
using analysis::Node;
using analysis::NodeId;

/// Tables in tables, and paths of fields, are followed this deep.
constexpr int kDeepestField = 8;

class ScriptGraph {
public:
    /// `positions` has each node's position among the script's values, or Use::kComputed.
    ScriptGraph(const Flow& flow, std::span<const uint32_t> positions);

    const Flow& flow() const { return flow_; }
    const Node& operator[](NodeId node) const { return flow_[node]; }
    uint32_t positionOf(NodeId node) const { return positions_[node]; }

    /// False for a value that a local carries to several places. A cell must change one place only.
    bool isUsedOnce(NodeId node) const { return useCounts_[node] <= 1; }
    bool isCell(NodeId node) const { return positionOf(node) != Use::kComputed && isUsedOnce(node); }

    /// What a local that inner functions use holds, where that is certain. Any other node is returned as it is.
    NodeId uncaptured(NodeId node) const;
    /// A chain of names such as `engine.AddCombo`. It starts with a dot if what stands before them has no name.
    std::string pathOf(NodeId node) const;
    /// The name of the function, as describeFunction gives it.
    const std::string& functionName(int function) const { return functionNames_[function]; }

    /// None for a value that cannot name anything, such as an amount.
    std::optional<RowKey> keyFrom(NodeId node, std::string source) const;
    /// The part of a field's path that this key of a Lua table makes. Empty if the key is computed.
    std::string pathPartFrom(NodeId key) const;

private:
    std::string stringsIn(NodeId concatenation) const;

    const Flow& flow_;
    std::span<const uint32_t> positions_;
    std::vector<int> useCounts_;
    std::vector<std::string> functionNames_;
};

/// Joins two parts of a path, of which either may be empty.
std::string joinPath(std::string_view left, std::string_view right);

/// The arguments that a call is written with, without a method's object. Passing `self` by hand makes a method too.
std::span<const NodeId> ownArguments(const Flow& flow, const Call& call);

}  // namespace lupatch::tables
