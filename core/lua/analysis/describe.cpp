#include "lua/analysis/describe.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/text.h"
#include "lua/lexer.h"

namespace lupatch::analysis {
namespace {

// Enough to recognise the code by, and a bound on the text that one literal can cost.
constexpr int kDescribedDepth = 4;
constexpr size_t kDescribedArguments = 12;
constexpr size_t kDescribedCharacters = 48;
constexpr size_t kDescribedTests = 3;
constexpr int kVisitedTests = 24;

std::string shortText(std::string_view text) {
    return printable(text.substr(0, kDescribedCharacters));
}

std::string valueText(const Flow& flow, NodeId id, int depth);

std::string callText(const Flow& flow, const Call& call, int depth) {
    std::vector<std::string> arguments;
    for (size_t i = call.isMethod ? 1 : 0; i < call.writtenArguments; ++i) {
        const bool tooMany = arguments.size() == (depth == kDescribedDepth ? kDescribedArguments : 2);
        arguments.push_back(tooMany ? "..." : valueText(flow, call.arguments[i], depth - 2));
        if (tooMany) break;
    }
    // The function's name is shown even at the deepest level, unless it is itself a call: `f()()()` could go on
    // forever.
    const int leastDepth = flow[call.callee].type == Node::Type::Result ? 0 : 1;
    const int calleeDepth = depth == kDescribedDepth ? depth : std::max(depth - 1, leastDepth);
    return valueText(flow, call.callee, calleeDepth) + "(" + join(arguments, ", ") + ")";
}

std::string indexText(const Flow& flow, const Node& node, int depth) {
    const Node& key = flow[node.right];
    const std::string object = valueText(flow, node.left, depth - 1);
    if (key.type != Node::Type::String || !lua::isIdentifier(key.text)) {
        return object + "[" + valueText(flow, node.right, depth - 1) + "]";
    }
    return object + (node.op == lua::Op::Self ? ":" : ".") + shortText(key.text);
}

std::string valueText(const Flow& flow, NodeId id, int depth) {
    const Node& node = flow[id];
    if (node.type == Node::Type::Global || node.type == Node::Type::Keyword) return shortText(node.text);
    if (!node.variable.empty()) return shortText(node.variable);
    if (node.type == Node::Type::Literal) return flow.literals[node.index].value.text();
    if (node.type == Node::Type::String) return '"' + shortText(node.text) + '"';
    if (node.type == Node::Type::Parameter) return flow.isSelf(id) ? "self" : "arg" + std::to_string(node.slot + 1);
    if (depth <= 0) return "...";
    switch (node.type) {
        case Node::Type::Index: return indexText(flow, node, depth);
        case Node::Type::Result: return callText(flow, flow.calls[node.index], depth - 1);
        case Node::Type::Closure: return describeFunction(flow, node.index);
        case Node::Type::Table: return "{...}";
        case Node::Type::Captured: return valueText(flow, flow.cells[node.index].ownWrites[0], depth - 1);
        case Node::Type::Choice: {
            const std::vector<NodeId>& inputs = flow.merges[node.index].inputs;
            return "(" + valueText(flow, inputs.front(), depth - 1) + " or " +
                   valueText(flow, inputs.back(), depth - 1) + ")";
        }
        case Node::Type::Operation: {
            const std::string symbol(lua::infoOf(node.op).symbol);
            const std::string left = valueText(flow, node.left, depth - 1);
            if (node.right == kNone) return symbol + left;
            const std::string text = left + " " + symbol + " " + valueText(flow, node.right, depth - 1);
            return depth < kDescribedDepth - 2 ? "(" + text + ")" : text;
        }
        default: return "?";
    }
}

std::string testText(const Flow& flow, const Guard& guard) {
    if (!guard.anyOf.empty()) {
        std::vector<std::string> options;
        for (size_t i = 0; i < std::min(guard.anyOf.size(), kDescribedTests + 1); ++i) {
            options.push_back(i == kDescribedTests ? "..." : testText(flow, flow.guards[guard.anyOf[i]]));
        }
        return "(" + join(options, " or ") + ")";
    }
    const std::string left = describeValue(flow, guard.left);
    if (guard.op == lua::Op::Test) return guard.holds ? left : "not " + left;
    const std::string_view negated = guard.op == lua::Op::Eq ? "~=" : guard.op == lua::Op::Lt ? ">=" : ">";
    return left + " " + std::string(guard.holds ? lua::infoOf(guard.op).symbol : negated) + " " +
           describeValue(flow, guard.right);
}

/// The name of the table that a function is stored in, with a dot. Empty if the table has no name.
std::string ownerPrefix(const Flow& flow, NodeId table) {
    if (table == kNone) return {};
    if (!flow[table].variable.empty()) return shortText(flow[table].variable) + ".";
    return flow[table].type == Node::Type::Global ? shortText(flow[table].text) + "." : "";
}

}  // namespace

std::string describeValue(const Flow& flow, NodeId node) {
    return valueText(flow, node, kDescribedDepth - 1);
}

std::string describeCall(const Flow& flow, int call) {
    return callText(flow, flow.calls[call], kDescribedDepth);
}

std::string describeGuard(const Flow& flow, GuardId guard) {
    std::vector<std::string> tests;
    // Once `x == b` is known, the `x ~= a` of an earlier branch is not worth saying.
    std::vector<std::string> settled;
    for (int visited = 0; guard != kNone && visited < kVisitedTests && tests.size() < kDescribedTests; ++visited) {
        const Guard& test = flow.guards[guard];
        guard = test.parent;
        if (test.op == lua::Op::Eq) {
            const std::string subject = describeValue(flow, test.left);
            if (!test.holds && std::ranges::count(settled, subject) != 0) continue;
            if (test.holds) settled.push_back(subject);
        }
        if (test.left != kNone && test.right == kNone && flow[test.left].type == Node::Type::Literal) continue;
        tests.insert(tests.begin(), testText(flow, test));
    }
    return join(tests, " and ");
}

std::string describeFunction(const Flow& flow, int function) {
    const FunctionFlow& info = flow.functions[function];
    if (info.parent == kNone) return {};
    if (info.closure != kNone) {
        const Node& closure = flow[info.closure];
        if (!closure.variable.empty()) return shortText(closure.variable);
        if (closure.consumer.type == Consumer::Type::StoredValue) {
            const FieldStore& store = flow.stores[closure.consumer.subject];
            if (store.key != kNone && flow[store.key].type == Node::Type::String) {
                return ownerPrefix(flow, store.object) + shortText(flow[store.key].text);
            }
        }
    }
    const std::string outer = describeFunction(flow, info.parent);
    const bool withOuter = !outer.empty() && outer.size() < 2 * kDescribedCharacters;
    return (withOuter ? outer + "." : "") + "fn" + std::to_string(info.ordinal);
}

}  // namespace lupatch::analysis
