#include "lua/tables/objects.h"

namespace lupatch::tables {
namespace {

std::string slotName(ObjectId parent, const std::string& name) {
    return std::to_string(parent) + "." + name;
}

}  // namespace

Objects::Objects(const ScriptGraph& graph) : graph_(graph), objectOfNode_(graph.flow().nodes.size(), kNone) {
    for (const FieldStore& store : graph.flow().stores) add(store);
}

ObjectId Objects::objectInSlot(ObjectId parent, const std::string& name) {
    const auto [slot, isNew] = slots_.try_emplace(slotName(parent, name), size());
    if (isNew) objects_.push_back({.parent = parent, .name = name});
    return slot->second;
}

ObjectId Objects::objectAt(NodeId node, int depth) {
    node = graph_.uncaptured(node);
    const Node& read = graph_[node];
    if (read.type == Node::Type::Global) return objectInSlot(kNone, graph_.pathOf(node));
    if (read.type == Node::Type::Index && depth < kDeepestField) {
        const std::string name = graph_.pathPartFrom(read.right);
        if (!name.empty()) return objectInSlot(objectAt(read.left, depth + 1), name);
    }
    if (objectOfNode_[node] == kNone) {
        objectOfNode_[node] = size();
        objects_.push_back({.maker = node});
    }
    return objectOfNode_[node];
}

void Objects::add(const FieldStore& store) {
    const ObjectId parent = store.object == kNone ? kNone : objectAt(store.object, 0);
    std::string name = std::to_string(store.position);
    if (parent == kNone) {
        name = graph_[store.key].text;
    } else if (store.key != kNone) {
        name = graph_.pathPartFrom(store.key);
    }
    const Node::Type type = graph_[graph_.uncaptured(store.value)].type;
    if ((type == Node::Type::Table || type == Node::Type::Result) && !name.empty()) {
        const ObjectId child = objectAt(store.value, 0);
        slots_[slotName(parent, name)] = child;
        if (objects_[child].name.empty() && child != parent) {
            objects_[child].parent = parent;
            objects_[child].name = name;
        }
    }
    if (parent != kNone) objects_[parent].members.push_back({std::move(name), store.key, store.value, store.function});
}

std::string Objects::globalPathOf(ObjectId id) const {
    std::string path;
    for (int depth = 0; depth < kDeepestField && !objects_[id].name.empty(); ++depth) {
        path = joinPath(objects_[id].name, path);
        id = objects_[id].parent;
        if (id == kNone) return path;
    }
    return {};
}

}  // namespace lupatch::tables
