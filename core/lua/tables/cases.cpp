#include "lua/tables/cases.h"

#include <map>

#include "base/text.h"
#include "lua/analysis/describe.h"
#include "lua/analysis/naming.h"

namespace lupatch::tables {
namespace {

using analysis::Guard;
using analysis::GuardId;

/// A value belongs to a branch if at most this many other tests stand between them.
constexpr int kTestsInsideBranch = 3;

std::optional<RowKey> constantOfCase(const ScriptGraph& graph, NodeId node) {
    std::optional<RowKey> key = graph.keyFrom(node, "key");
    if (key || graph[node].type != Node::Type::Literal) return key;
    return RowKey{.source = "key", .text = graph.pathPartFrom(node), .literal = graph.positionOf(node)};
}

/// The branch that this test leads to, still without fields. None unless it is a comparison with a constant.
std::optional<Record> branchOf(const ScriptGraph& graph, GuardId id) {
    const Guard& guard = graph.flow().guards[id];
    // A branch for `x == a or x == b` is named after the first.
    const Guard& test = guard.anyOf.empty() ? guard : graph.flow().guards[guard.anyOf[0]];
    if (test.op != lua::Op::Eq || !test.holds) return std::nullopt;
    const std::optional<RowKey> left = constantOfCase(graph, test.left);
    const std::optional<RowKey> right = constantOfCase(graph, test.right);
    const auto isCertain = [](const auto& key) { return key && key->type != RowKey::Type::Variable; };
    const bool isOnLeft = isCertain(left) && !isCertain(right);
    if (!isOnLeft && !right) return std::nullopt;
    const NodeId subject = isOnLeft ? test.right : test.left;
    const std::string path = graph.pathOf(subject);
    return Record{.shape = Record::Shape::Case,
                  .group = path.empty() ? analysis::describeValue(graph.flow(), subject) : path,
                  .function = graph.functionName(graph[subject].function),
                  .keys = {isOnLeft ? *left : *right}};
}

bool isWrittenAsData(const ScriptGraph& graph, NodeId id) {
    const Node& node = graph[id];
    switch (node.consumer.type) {
        case Consumer::Type::Argument:
        case Consumer::Type::StoredValue:
        case Consumer::Type::Return: return true;
        case Consumer::Type::Operand:
            return node.type == Node::Type::Literal && graph[node.consumer.subject].type == Node::Type::Operation;
        case Consumer::Type::None: return node.mergedInto != kNone;
        default: return false;
    }
}

/// An argument is named after its function, so that the same call in each branch makes one column.
std::string columnOfCase(const ScriptGraph& graph, NodeId id) {
    const Consumer& consumer = graph[id].consumer;
    if (consumer.type == Consumer::Type::Argument) {
        const Call& call = graph.flow().calls[consumer.subject];
        const size_t count = ownArguments(graph.flow(), call).size();
        const std::string callee = graph.pathOf(call.callee);
        const std::string name = tableWord(callee.substr(callee.rfind('.') + 1));
        const size_t position = consumer.slot + 1 - (call.writtenArguments - count);
        return count == 1 && !name.empty() ? name : joinPath(name, "arg" + std::to_string(position));
    }
    const std::string role = replaceAll(analysis::roleOf(graph.flow(), id), "-", "_");
    return role.starts_with("self.") ? role.substr(role.find('.') + 1) : role;
}

}  // namespace

std::vector<Record> findCases(const ScriptGraph& graph) {
    std::map<GuardId, std::optional<Record>> branches;
    for (NodeId id = 0; id < std::ssize(graph.flow().nodes); ++id) {
        if (!graph.isCell(id) || !isWrittenAsData(graph, id)) continue;
        GuardId guard = graph[id].guard;
        for (int tests = 0; tests <= kTestsInsideBranch && guard != kNone; ++tests) {
            const auto [branch, isNew] = branches.try_emplace(guard);
            if (isNew) branch->second = branchOf(graph, guard);
            if (std::optional<Record>& record = branch->second) {
                // Marked as conditional, a second value for the same column does not hide the first.
                record->fields.push_back({columnOfCase(graph, id), graph.positionOf(id), {}, true});
                break;
            }
            guard = graph.flow().guards[guard].parent;
        }
    }
    std::vector<Record> records;
    for (auto& [guard, record] : branches) {
        if (record) records.push_back(std::move(*record));
    }
    return records;
}

}  // namespace lupatch::tables
