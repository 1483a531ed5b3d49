#include "patch/syntax_tree.h"

#include <algorithm>
#include <unordered_map>

#include "patch/fingerprint.h"

namespace lupatch::patch {
namespace {

void collectHead(const Tree& tree, NodeId id, std::vector<NodeId>& head) {
    head.push_back(id);
    if (tree[id].isList()) return;
    for (const NodeId child : tree[id].children) collectHead(tree, child, head);
}

void linkChildren(Tree& tree, NodeId id, NodeId element) {
    Node& node = tree.nodes[id];
    node.element = node.isElement() ? id : element;
    for (uint32_t position = 0; position < node.children.size(); ++position) {
        tree.nodes[node.children[position]].parent = id;
        tree.nodes[node.children[position]].position = position;
        linkChildren(tree, node.children[position], node.element);
    }
}

/// The parser takes every name for a global. This finds those that are locals.
void resolveNames(Tree& tree, const NameSet& asGlobals) {
    // An assignment hides the earlier definition until its block ends, just as a declaration does.
    std::unordered_map<std::string_view, std::vector<NodeId>> definitions;
    std::vector<std::vector<std::string_view>> scopes;
    for (const auto [type, id] : tree.scopeEvents) {
        if (type == ScopeEvent::Type::Open) {
            scopes.emplace_back();
            continue;
        }
        if (type == ScopeEvent::Type::Close) {
            for (const std::string_view name : scopes.back()) definitions[name].pop_back();
            scopes.pop_back();
            continue;
        }
        Node& node = tree.nodes[id];
        std::vector<NodeId>& visible = definitions[node.name];
        if (type == ScopeEvent::Type::Use && (visible.empty() || asGlobals.contains(node.name))) {
            node.label = printOfText(node.name);
        } else if (type == ScopeEvent::Type::Use) {
            node.type = NodeType::LocalUse;
            node.definition = visible.back();
            node.declaration = tree[node.definition].declaration;
        } else if (node.type != NodeType::Global) {
            if (type == ScopeEvent::Type::Declare) node.declaration = id;
            node.definition = id;
            visible.push_back(id);
            scopes.back().push_back(node.name);
        }
    }
}

}  // namespace

std::vector<NodeId> Tree::head(NodeId element) const {
    std::vector<NodeId> found;
    collectHead(*this, element, found);
    return found;
}

std::vector<NodeId> Tree::listsOf(NodeId element) const {
    std::vector<NodeId> found = head(element);
    std::erase_if(found, [&](NodeId id) { return !nodes[id].isList(); });
    return found;
}

std::vector<NodeId> Tree::definitionsOf(NodeId element) const {
    std::vector<NodeId> found = head(element);
    std::erase_if(found, [&](NodeId id) { return nodes[id].definition != id; });
    return found;
}

bool Tree::isTuple(NodeId list) const {
    return nodes[list].type == NodeType::Table && std::ranges::all_of(nodes[list].children, [&](NodeId id) {
               return nodes[id].type == NodeType::Item && nodes[child(id, 0)].isAmount();
           });
}

void linkTree(Tree& tree, const NameSet& asGlobals) {
    linkChildren(tree, tree.root, kNoNode);
    resolveNames(tree, asGlobals);
}

}  // namespace lupatch::patch
