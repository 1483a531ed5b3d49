// Fingerprints take all locals for the same, but `f(a)` must not be removed if another mod has made it `f(b)`. So a
// check also says which locals are used, both by what declares them and by their order. Another mod may rewrite a
// declaration or add one, which spoils one of the two. Using another local spoils both.
#include "patch/removal_check.h"

namespace lupatch::patch {

RemovalChecks::RemovalChecks(const Script& script)
    : script_(script), isKept_(script.nodes.size()), order_(script.nodes.size()) {
    std::vector<uint32_t> inScope = {0};
    for (const auto [type, id] : script.scopeEvents) {
        if (type == ScopeEvent::Type::Open) inScope.push_back(inScope.back());
        if (type == ScopeEvent::Type::Close) inScope.pop_back();
        if (type == ScopeEvent::Type::Declare) order_[id] = inScope.back()++;
    }
}

RemovalCheck RemovalChecks::of(NodeId element) const {
    std::vector<uint64_t> code;
    std::vector<uint64_t> byDeclaration;
    std::vector<uint64_t> byOrder;
    std::vector<NodeId> waiting = {element};
    while (!waiting.empty()) {
        const NodeId id = waiting.back();
        const Node& node = script_[id];
        waiting.pop_back();
        if (isKept_[id]) {
            code.push_back(0);
            continue;
        }
        code.insert(code.end(), {typeCode(node), node.label, node.children.size()});
        waiting.insert(waiting.end(), node.children.rbegin(), node.children.rend());
        if (node.type != NodeType::LocalUse) continue;
        const Node& declaration = script_[node.declaration];
        byDeclaration.insert(byDeclaration.end(), {script_.prints[declaration.element].identity, declaration.position});
        byOrder.push_back(order_[node.declaration]);
    }
    if (byOrder.empty()) return {shortened(printOfAll(code)), 0, 0};
    return {shortened(printOfAll(code)), shortened(printOfAll(byDeclaration)), shortened(printOfAll(byOrder))};
}

}  // namespace lupatch::patch
