// Sorts a script's stores by the object that they write to.
//
// The stores are read once, in order. Each global and each field is a slot, which holds the object that was last put
// there. So `Weapons.axe.cost = 5` lands on the same object as the constructor of `axe`. A slot that the script reads
// and never fills holds an object with no maker, which stands for something from another script.
#pragma once

#include <unordered_map>

#include "lua/tables/script_graph.h"

namespace lupatch::tables {

using ObjectId = int;

struct Member {
    /// Its key as one part of a path, or its position in a list. Empty if the key is computed.
    std::string name;
    /// kNone for an item of a list.
    NodeId key = kNone;
    NodeId value = kNone;
    int function = 0;
};

struct Object {
    /// The constructor, call or parameter that it comes from.
    NodeId maker = kNone;
    /// The first place that it was put. A global has a name and no parent.
    ObjectId parent = kNone;
    std::string name;
    std::vector<Member> members;
};

class Objects {
public:
    explicit Objects(const ScriptGraph& graph);

    const Object& operator[](ObjectId id) const { return objects_[id]; }
    ObjectId size() const { return static_cast<ObjectId>(objects_.size()); }
    /// The object that this node makes. kNone if nothing is stored in it and it is stored nowhere.
    ObjectId madeBy(NodeId node) const { return objectOfNode_[graph_.uncaptured(node)]; }
    /// The path from a global to the object. Empty if no global leads to it.
    std::string globalPathOf(ObjectId id) const;

private:
    ObjectId objectAt(NodeId node, int depth);
    ObjectId objectInSlot(ObjectId parent, const std::string& name);
    void add(const FieldStore& store);

    const ScriptGraph& graph_;
    std::vector<Object> objects_;
    std::vector<ObjectId> objectOfNode_;
    /// By the parent's number, a dot, and the name.
    std::unordered_map<std::string, ObjectId> slots_;
};

}  // namespace lupatch::tables
