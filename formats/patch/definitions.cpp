// A slot is where a value is kept: a global, a local, or a key of an object. An object is known by its slot and by the
// latest assignment to that slot. So `o.x = 1` after `o = N("a")` and `o.x = 2` after `o = N("b")` set two slots,
// while the field in `T = {x = 1}` and a later `T.x = 2` set one.
#include "patch/definitions.h"

#include "base/text.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace lupatch::patch {
namespace {

bool isLiteralNode(const Node& node) {
    return node.type == NodeType::Number || node.type == NodeType::String || node.type == NodeType::Boolean;
}

class DefinitionFinder {
public:
    explicit DefinitionFinder(const Script& script) : script_(script) { visit(script.root, script.root); }

    std::vector<Definition> found;

private:
    using Type = Definition::Type;

    Print exactOf(NodeId id) const { return script_.prints[id].exact; }

    /// `scope` is the nearest block that may run without the code around it.
    void visit(NodeId id, NodeId scope) {
        const Node& node = script_[id];
        if (node.type == NodeType::Block && id != script_.root && script_[node.parent].type != NodeType::Do) scope = id;
        if (node.type == NodeType::Assign || node.type == NodeType::Local) visitAssignment(id, scope);
        if (node.type == NodeType::Field) visitField(id, scope);
        if (node.type == NodeType::Item) visitItem(id);
        if (node.type == NodeType::Call) visitCall(id, scope);
        if (node.type == NodeType::Branch) {
            const Print test = script_.prints[id].inContext(exactOf(node.children[0]));
            add(Type::Branch, id, printOf({node.parent, test}), node.children[1]);
        }
        for (const NodeId child : node.children) visit(child, scope);
    }

    void add(Type type, NodeId element, Print identity, NodeId value, Print family = 0) {
        // `Old = F` keeps another function each time that F has been wrapped.
        const auto wrapped = wrappings_.find(exactOf(value));
        const Print content = printOf({exactOf(value), wrapped == wrappings_.end() ? 0 : wrapped->second});
        found.push_back({type, element, identity, script_.prints[element].inContext(content), family});
    }

    void visitAssignment(NodeId element, NodeId scope) {
        const std::vector<NodeId>& targets = script_[script_.child(element, 0)].children;
        const std::vector<NodeId>& values = script_[script_.child(element, 1)].children;
        for (size_t i = 0; i < std::min(targets.size(), values.size()); ++i) {
            const NodeId target = targets[i];
            const NodeId value = values[i];
            const Print slot = slotOf(target);
            if (slot == 0) continue;
            if (slotOf(value) != 0) aliases_[exactOf(value)].insert(spellingOf(script_[lastNameIn(script_, target)]));
            const bool isLocal = script_[target].declaration != kNoNode;
            if (!isLocal && buildsOnOld(target, value)) {
                ++wrappings_[exactOf(target)];
                continue;
            }
            latest_[slot] = element;
            owners_[value] = objectIn(slot);
            if (!isLocal) define(element, target, value, scope);
        }
    }

    void define(NodeId element, NodeId target, NodeId value, NodeId scope) {
        const Print identity = printOf({scope, slotOf(target)});
        if (script_[value].type == NodeType::Function) {
            add(Type::Function, element, identity, value);
        } else if (script_[target].type != NodeType::Global) {
            add(Type::Key, element, identity, value);
        } else if (scope == script_.root) {
            add(isLiteralNode(script_[value]) ? Type::Constant : Type::OtherValue, element, identity, value);
            if (const NodeId key = keyOfCall(value); key != kNoNode) {
                const Print maker = script_.prints[value].shape;
                add(Type::Row, element, printOf({maker, exactOf(key)}), value, maker);
            }
        }
    }

    /// A call that stands alone makes a row in its object, or in the function that it calls.
    void visitCall(NodeId statement, NodeId scope) {
        const NodeId call = script_.child(statement, 0);
        const std::vector<NodeId>& arguments = script_[script_[call].children.back()].children;
        if (arguments.empty()) return;
        const Node& first = script_[arguments[0]];
        const bool isNamedTable = first.type == NodeType::Table && !first.children.empty() &&
                                  script_[first.children[0]].type == NodeType::Field;
        const bool isConstant = first.type == NodeType::Global && upperCase(first.name) == first.name;
        const bool isKey = arguments.size() > 1 && (first.type == NodeType::String || first.isHash || isConstant);
        const Print key = script_.prints[arguments[0]].key;
        const Print object = slotOf(script_.child(call, 0));
        if (key == 0 || object == 0 || (!isKey && !isNamedTable)) return;
        const Print maker = printOf({script_.prints[call].shape, scope, objectIn(object)});
        add(Type::Row, statement, printOf({maker, key}), call, maker);
    }

    /// The string that a call's arguments start with, if more follow.
    NodeId keyOfCall(NodeId value) const {
        if (script_[value].type != NodeType::Path) return kNoNode;
        const Node& arguments = script_[script_[value].children.back()];
        const bool hasKey = arguments.type == NodeType::Arguments && arguments.children.size() > 1 &&
                            script_[arguments.children[0]].type == NodeType::String;
        return hasKey ? arguments.children[0] : kNoNode;
    }

    void visitField(NodeId field, NodeId scope) {
        const Print key = keyOf(script_.child(field, 0));
        if (key == 0) return;
        const NodeId value = script_.child(field, 1);
        const Print slot = printOf({ownerOf(script_[field].parent), key});
        owners_[value] = objectIn(slot);
        add(script_[value].type == NodeType::Function ? Type::Function : Type::Key, field, printOf({scope, slot}),
            value);
    }

    void visitItem(NodeId item) {
        const NodeId value = script_.child(item, 0);
        const Node& row = script_[value];
        const Print key = script_.prints[value].key;
        if (row.type != NodeType::Table || key == 0 || script_[row.children[0]].type != NodeType::Field) return;
        const Print list = ownerOf(script_[item].parent);
        add(Type::Row, item, printOf({list, key}), value, list);
    }

    Print ownerOf(NodeId table) { return owners_.try_emplace(table, printOf({table})).first->second; }
    Print objectIn(Print slot) { return printOf({slot, latest_.try_emplace(slot, kNoNode).first->second}); }

    /// Zero for a key that is worked out, such as `#list + 1`.
    Print keyOf(NodeId id) {
        if (isLiteralNode(script_[id])) return exactOf(id);
        const Print slot = slotOf(id);
        return slot == 0 ? 0 : objectIn(slot);
    }

    /// Zero for an expression that names no slot.
    Print slotOf(NodeId id) {
        const Node& node = script_[id];
        if (node.type == NodeType::Global) return exactOf(id);
        if (node.declaration != kNoNode) return printOf({typeCode(script_[node.declaration]), node.declaration});
        if (node.type != NodeType::Path) return 0;
        Print slot = slotOf(node.children[0]);
        for (const NodeId step : std::span(node.children).subspan(1)) {
            const Print key = slot != 0 && script_[step].type == NodeType::Index ? keyOf(script_.child(step, 0)) : 0;
            if (key == 0) return 0;
            slot = printOf({objectIn(slot), key});
        }
        return slot;
    }

    /// True for `n = n + 1`, for `T = T or {}`, and for a function that calls the old one under another name.
    bool buildsOnOld(NodeId target, NodeId value) const {
        if (reads(value, exactOf(target))) return true;
        const auto aliases = aliases_.find(exactOf(target));
        return aliases != aliases_.end() && mentions(value, aliases->second);
    }

    bool reads(NodeId id, Print target) const {
        if (exactOf(id) == target) return true;
        return script_[id].type != NodeType::Function &&
               std::ranges::any_of(script_[id].children, [&](NodeId child) { return reads(child, target); });
    }

    bool mentions(NodeId id, const std::unordered_set<Print>& spellings) const {
        const Print spelling = spellingOf(script_[id]);
        return (spelling != 0 && spellings.contains(spelling)) ||
               std::ranges::any_of(script_[id].children, [&](NodeId child) { return mentions(child, spellings); });
    }

    const Script& script_;
    std::unordered_map<Print, NodeId> latest_;
    /// The object that each table constructor makes.
    std::unordered_map<NodeId, Print> owners_;
    /// These two are by the exact fingerprint of a target: the names that its value was kept under, and how often a new
    /// value has built on it.
    std::unordered_map<Print, std::unordered_set<Print>> aliases_;
    std::unordered_map<Print, size_t> wrappings_;
};

}  // namespace

std::vector<Definition> findDefinitions(const Script& script) {
    return DefinitionFinder(script).found;
}

NodeId lastNameIn(const Script& script, NodeId target) {
    if (script[target].type != NodeType::Path) return target;
    const Node& last = script[script[target].children.back()];
    return last.type == NodeType::Index ? last.children[0] : target;
}

Print spellingOf(const Node& node) {
    if (node.type == NodeType::String) return node.label;
    return node.name.empty() ? 0 : printOfText(node.name);
}

}  // namespace lupatch::patch
