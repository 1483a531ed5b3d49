#include "lua/tables/related_keys.h"

namespace lupatch::tables {
namespace {

/// An object with more neighbours than this serves many purposes, so the rest say nothing about it.
constexpr size_t kMostNeighbours = 6;

template <class T>
void addNeighbours(std::vector<T>& list, const std::vector<T>& more) {
    for (size_t i = 0; i < more.size() && list.size() < kMostNeighbours; ++i) list.push_back(more[i]);
}

}  // namespace

RelatedKeys::RelatedKeys(const ScriptGraph& graph) : graph_(graph) {
    for (const Call& call : graph.flow().calls) {
        std::vector<RowKey> keys;
        std::vector<NodeId> objects;
        for (const NodeId argument : ownArguments(graph.flow(), call)) {
            std::optional<RowKey> key = graph.keyFrom(argument, "");
            if (key && key->type != RowKey::Type::Variable) keys.push_back(std::move(*key));
            if (objectBehind(argument) != kNone) objects.push_back(objectBehind(argument));
        }
        if (!keys.empty()) addNeighbours(neighbours_[call.result].keys, keys);
        const NodeId receiver = call.isMethod && !call.arguments.empty() ? objectBehind(call.arguments[0]) : kNone;
        for (const NodeId object : objects) {
            addNeighbours(neighbours_[object].keys, keys);
            if (receiver != kNone) addNeighbours(neighbours_[object].receivers, {receiver});
        }
    }
}

NodeId RelatedKeys::objectBehind(NodeId node) const {
    node = graph_.uncaptured(node);
    if (graph_[node].type == Node::Type::Global && graph_[node].left != kNone) node = graph_[node].left;
    return graph_[node].type == Node::Type::Result ? node : kNone;
}

std::vector<RowKey> RelatedKeys::of(NodeId object) const {
    const auto own = neighbours_.find(objectBehind(object));
    if (own == neighbours_.end()) return {};
    std::vector<RowKey> keys = own->second.keys;
    for (const NodeId receiver : own->second.receivers) {
        if (const auto next = neighbours_.find(receiver); next != neighbours_.end())
            addNeighbours(keys, next->second.keys);
    }
    return keys;
}

}  // namespace lupatch::tables
