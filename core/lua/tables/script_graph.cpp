#include "lua/tables/script_graph.h"

#include <algorithm>

#include "base/text.h"
#include "lua/analysis/describe.h"
#include "lua/analysis/naming.h"

namespace lupatch::tables {
namespace {

/// A longer string is cut, since a row's name uses only its start.
constexpr size_t kLongestKey = 128;

bool isInCapitals(std::string_view name) {
    return upperCase(name) == name && lowerCase(name) != name;
}

}  // namespace

ScriptGraph::ScriptGraph(const Flow& flow, std::span<const uint32_t> positions)
    : flow_(flow), positions_(positions), useCounts_(flow.nodes.size()) {
    const auto count = [&](NodeId node) {
        if (node != kNone) ++useCounts_[uncaptured(node)];
    };
    for (const Call& call : flow.calls) std::ranges::for_each(ownArguments(flow, call), count);
    for (const FieldStore& store : flow.stores) std::ranges::for_each(std::array{store.key, store.value}, count);
    for (const analysis::Merge& merge : flow.merges) std::ranges::for_each(merge.inputs, count);
    for (NodeId node = 0; node < std::ssize(flow.nodes); ++node) {
        const Node& user = flow[node];
        if (user.type == Node::Type::Operation) count(user.left);
        if (user.type == Node::Type::Operation || user.type == Node::Type::Index) count(user.right);
    }
    // Each test has a guard for either outcome.
    for (const analysis::Guard& guard : flow.guards.all()) {
        if (guard.holds) std::ranges::for_each(std::array{guard.left, guard.right}, count);
    }
    for (int function = 0; function < std::ssize(flow.functions); ++function) {
        for (const std::vector<NodeId>& values : flow.functions[function].returns) std::ranges::for_each(values, count);
        functionNames_.push_back(flow.runsAtLoad(function) ? "" : analysis::describeFunction(flow, function));
    }
}

NodeId ScriptGraph::uncaptured(NodeId node) const {
    for (int depth = 0; depth < kDeepestField && flow_[node].type == Node::Type::Captured; ++depth) {
        const analysis::Cell& cell = flow_.cells[flow_[node].index];
        if (!cell.innerWrites.empty() || (flow_[node].left == kNone && cell.ownWrites.size() != 1)) break;
        node = flow_[node].left != kNone ? flow_[node].left : cell.ownWrites[0];
    }
    return node;
}

std::string ScriptGraph::pathOf(NodeId node) const {
    std::string path;
    for (int depth = 0; depth < kDeepestField; ++depth) {
        const Node& part = flow_[uncaptured(node)];
        if (part.type == Node::Type::Global) return std::string(part.text.substr(0, kLongestKey)) + path;
        if (part.type == Node::Type::Closure && path.empty()) return functionName(part.index);
        if (part.type != Node::Type::Index || flow_[part.right].type != Node::Type::String)
            return std::string(part.variable.substr(0, kLongestKey)) + path;
        path.insert(0, "." + std::string(flow_[part.right].text.substr(0, kLongestKey)));
        node = part.left;
    }
    return path;
}

/// The written parts of `"stairs:" .. name .. "_top"`.
std::string ScriptGraph::stringsIn(NodeId concatenation) const {
    std::string text;
    const auto prepend = [&](NodeId node) {
        if (flow_[node].type == Node::Type::String) text.insert(0, flow_[node].text.substr(0, kLongestKey));
    };
    for (int depth = 0; depth < kDeepestField && flow_[concatenation].op == lua::Op::Concat; ++depth) {
        prepend(flow_[concatenation].right);
        concatenation = flow_[concatenation].left;
    }
    prepend(concatenation);
    return text;
}

std::optional<RowKey> ScriptGraph::keyFrom(NodeId node, std::string source) const {
    node = uncaptured(node);
    const Node& value = flow_[node];
    RowKey key{.source = std::move(source), .literal = positionOf(node)};
    if (value.type == Node::Type::Literal) {
        const analysis::Literal& literal = flow_.literals[value.index];
        if (!analysis::looksLikeHash(flow_, literal)) return std::nullopt;
        key.type = RowKey::Type::Hash;
        key.hash = static_cast<uint32_t>(literal.value.bits());
        // The comment that names a hash stays when its number is changed.
        if (nameHash(literal.hashName) == key.hash) key.text = literal.hashName.substr(0, kLongestKey);
        return key;
    }
    if (value.type == Node::Type::String || value.op == lua::Op::Concat) {
        key.text = stringsIn(node);
    } else if (value.type == Node::Type::Global || value.type == Node::Type::Index) {
        const std::string path = pathOf(node);
        key.text = path.substr(path.rfind('.') + 1);
        if (!isInCapitals(key.text)) key.type = RowKey::Type::Variable;
    }
    return tableWord(key.text).empty() ? std::nullopt : std::optional(std::move(key));
}

std::string ScriptGraph::pathPartFrom(NodeId key) const {
    const Node& node = flow_[uncaptured(key)];
    if (node.type == Node::Type::Literal) {
        const analysis::Literal& literal = flow_.literals[node.index];
        if (analysis::looksLikeHash(flow_, literal)) return fmt::format("{:08x}", literal.value.bits());
        return (literal.value.isNegative() ? "minus" : "") + tableWord(plainFigure(literal.value.asDouble()));
    }
    // A key in a variable differs from run to run, unless the variable is a global that stands for a constant.
    const std::optional<RowKey> word = keyFrom(key, "");
    const bool isConstant = word && word->type == RowKey::Type::Word;
    return isConstant && node.op != lua::Op::Concat ? tableWord(word->text) : "";
}

std::string joinPath(std::string_view left, std::string_view right) {
    std::string path(left);
    if (!left.empty() && !right.empty()) path += '.';
    return path.append(right);
}

std::span<const NodeId> ownArguments(const Flow& flow, const Call& call) {
    const auto written = std::span(call.arguments).first(call.writtenArguments);
    const bool hasObject =
        !written.empty() && (call.isMethod || (flow.isSelf(written[0]) && flow[call.callee].type == Node::Type::Index));
    return written.subspan(hasObject ? 1 : 0);
}

}  // namespace lupatch::tables
