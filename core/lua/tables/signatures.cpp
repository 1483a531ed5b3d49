#include "lua/tables/signatures.h"

#include <algorithm>

namespace lupatch::tables {
namespace {

/// The parameter that a value is, also where it has a default as in `p or 5`. Null for any other value.
const Node* parameterBehind(const ScriptGraph& graph, NodeId id) {
    const Node* node = &graph[graph.uncaptured(id)];
    if (node->type == Node::Type::Choice) node = &graph[graph.flow().merges[node->index].inputs[0]];
    return node->type == Node::Type::Parameter ? node : nullptr;
}

}  // namespace

std::vector<Signature> findSignatures(const ScriptGraph& graph) {
    const Flow& flow = graph.flow();
    std::vector<Signature> signatures(flow.functions.size());
    const auto offer = [&](const Node* parameter, std::string_view name) {
        if (!parameter || name.empty()) return;
        std::vector<std::string>& names = signatures[parameter->index].parameters;
        names.resize(std::max<size_t>(names.size(), parameter->slot + 1));
        if (names[parameter->slot].empty()) names[parameter->slot] = tableWord(name);
    };
    for (const FieldStore& store : flow.stores) {
        if (store.key != kNone && flow[store.key].type == Node::Type::String)
            offer(parameterBehind(graph, store.value), flow[store.key].text);
    }
    for (const Node& node : flow.nodes) {
        if (node.type == Node::Type::Parameter) offer(&node, node.variable);
    }
    for (const Call& call : flow.calls) {
        const std::span<const NodeId> arguments = ownArguments(flow, call);
        const Node* parameter = arguments.size() == 1 ? parameterBehind(graph, arguments[0]) : nullptr;
        if (!parameter) continue;
        const std::string path = graph.pathOf(call.callee);
        const std::string name = tableWord(path.substr(path.rfind('.') + 1));
        if (name.starts_with("set")) offer(parameter, name.substr(name.starts_with("set_") ? 4 : 3));
    }
    for (int function = 0; function < std::ssize(signatures); ++function)
        signatures[function].function = graph.functionName(function);
    std::erase_if(signatures, [](const Signature& it) { return it.function.empty() || it.parameters.empty(); });
    return signatures;
}

}  // namespace lupatch::tables
