#include "lua/analysis/naming.h"

#include <bit>

#include "base/encoding.h"
#include "base/text.h"

namespace lupatch::analysis {
namespace {

constexpr int kNamedDepth = 8;
constexpr size_t kLongestPart = 64;

/// Joins two parts of a name, of which either may be empty.
std::string dotted(const std::string& left, const std::string& right) {
    return left.empty() || right.empty() ? left + right : left + "." + right;
}

class RoleNamer {
public:
    explicit RoleNamer(const Flow& flow) : flow_(flow) {}

    std::string role(NodeId id, int depth) const {
        const Node& node = flow_[id];
        if (!node.variable.empty()) return namePart(node.variable);
        if (depth == 0) return {};
        const Consumer& consumer = node.consumer;
        switch (consumer.type) {
            case Consumer::Type::Argument: return nameOfArgument(flow_.calls[consumer.subject], consumer.slot);
            case Consumer::Type::StoredValue: return nameOfField(flow_.stores[consumer.subject], depth - 1);
            case Consumer::Type::StoredKey:
                return dotted(nameOfField(flow_.stores[consumer.subject], depth - 1), "key");
            case Consumer::Type::Operand: return nameOfOperand(id, consumer.subject, depth - 1);
            case Consumer::Type::Comparison: return dotted("if", wordFor(consumer.subject));
            case Consumer::Type::Return:
                return consumer.slot == 0 ? "return" : "return" + std::to_string(consumer.slot + 1);
            case Consumer::Type::LoopBound:
                return consumer.slot == 0 ? "for.from" : consumer.slot == 1 ? "for.to" : "for.step";
            case Consumer::Type::None: break;
        }
        return node.mergedInto == kNone ? "" : role(node.mergedInto, depth - 1);
    }

private:
    /// One word for what a value is; empty where it has none.
    std::string wordFor(NodeId id, int depth = 3) const {
        const Node& node = flow_[id];
        if (node.type == Node::Type::Literal) return namePart(flow_.literals[node.index].hashName);
        if (node.type == Node::Type::Global || node.type == Node::Type::String) return namePart(node.text);
        if (!node.variable.empty()) return namePart(node.variable);
        if (flow_.isSelf(id)) return "self";
        if (node.type == Node::Type::Parameter) return "arg" + std::to_string(node.slot + 1);
        if (depth == 0) return {};
        if (node.type == Node::Type::Result) return wordFor(flow_.calls[node.index].callee, depth - 1);
        if (node.type == Node::Type::Operation) return wordFor(node.left, depth - 1);
        if (node.type == Node::Type::Closure) return "fn" + std::to_string(flow_.functions[node.index].ordinal);
        if (node.type == Node::Type::Captured) return wordFor(flow_.cells[node.index].ownWrites[0], depth - 1);
        if (node.type != Node::Type::Index) return {};
        return wordFor(flow_[node.right].type == Node::Type::String ? node.right : node.left, depth - 1);
    }

    /// A first argument that is a word often says what the others are for, as in `set("speed", 4)`, so it is included.
    std::string nameOfArgument(const Call& call, int slot) const {
        const int first = call.isMethod ? 1 : 0;
        std::string name = wordFor(call.callee);
        if (name.empty()) name = "call";
        const Node& key = flow_[call.arguments[first]];
        const bool isWord = key.type == Node::Type::String && std::ranges::all_of(key.text, isWordPart);
        if (slot > first && (isWord || key.type == Node::Type::Global)) name = dotted(name, namePart(key.text));
        return dotted(name, "arg" + std::to_string(slot - first + 1));
    }

    std::string nameOfObject(NodeId id, int depth) const {
        const Node& node = flow_[id];
        if (node.type == Node::Type::Table) return role(id, depth);
        if (node.type != Node::Type::Index || !node.variable.empty() || depth == 0) return wordFor(id);
        return dotted(nameOfObject(node.left, depth - 1), wordFor(node.right));
    }

    std::string nameOfField(const FieldStore& store, int depth) const {
        std::string key = store.key == kNone ? std::to_string(store.position) : wordFor(store.key);
        if (key.empty()) key = "entry" + std::to_string(store.position);
        return store.object == kNone ? key : dotted(nameOfObject(store.object, depth), key);
    }

    std::string nameOfOperand(NodeId id, NodeId parentId, int depth) const {
        const Node& parent = flow_[parentId];
        if (parent.type == Node::Type::Index) return dotted(nameOfObject(parent.left, 2), "index");
        const NodeId other = parent.left == id ? parent.right : parent.left;
        std::string around = role(parentId, depth);
        if (around.empty() && other != kNone) around = wordFor(other);
        const std::string operation = lowerCase(lua::infoOf(parent.op).name);
        return around.ends_with("." + operation) ? around : dotted(around, operation);
    }

    const Flow& flow_;
};

}  // namespace

std::string namePart(std::string_view identifier) {
    std::string part = lowerCase(printable(identifier.substr(0, kLongestPart)));
    for (char& c : part) {
        if (!isWordPart(c) && (c & 0x80) == 0 && (c != '-' || &c == part.data())) c = '_';
    }
    return part;
}

std::string roleOf(const Flow& flow, NodeId node) {
    const std::string role = RoleNamer(flow).role(node, kNamedDepth);
    return role.empty() ? "local" : role;
}

std::string_view nameOfHolder(const Flow& flow, NodeId node) {
    const Consumer& consumer = flow[node].consumer;
    if (!flow[node].variable.empty() || consumer.type != Consumer::Type::StoredValue) return flow[node].variable;
    const NodeId key = flow.stores[consumer.subject].key;
    return key != kNone && flow[key].type == Node::Type::String ? flow[key].text : "";
}

int enclosingCall(const Flow& flow, NodeId node) {
    for (int depth = 0; depth < kNamedDepth && node != kNone; ++depth) {
        const Consumer& consumer = flow[node].consumer;
        switch (consumer.type) {
            case Consumer::Type::Argument: return consumer.subject;
            case Consumer::Type::Operand: node = consumer.subject; break;
            case Consumer::Type::StoredValue: node = flow.stores[consumer.subject].object; break;
            case Consumer::Type::None: node = flow[node].mergedInto; break;
            default: return kNone;
        }
    }
    return kNone;
}

bool looksLikeHash(const Flow& flow, const Literal& literal) {
    if (!literal.hashName.empty()) return true;
    if (literal.value.kind() != Kind::Integer) return false;
    const uint64_t value = literal.value.bits();
    // People choose round numbers and bit masks, while a hash is almost never one.
    const bool round = value % 500 == 0 || std::has_single_bit(value) || std::has_single_bit(value + 1);
    if (value < 0x10000 || value > 0xFFFFFFFF || round) return false;
    // One hash in 256 is below 2^24, where amounts live too. There only a key or one side of == counts.
    const Consumer& use = flow[literal.node].consumer;
    const bool identifies = use.type == Consumer::Type::StoredKey ||
                            (use.type == Consumer::Type::Comparison && use.slot == static_cast<int>(lua::Op::Eq)) ||
                            (use.type == Consumer::Type::Operand && flow[use.subject].type == Node::Type::Index);
    return value >= 0x1000000 || identifies;
}

}  // namespace lupatch::analysis
