#include "patch/groups.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace lupatch::patch {
namespace {

bool isVariableName(const Node& node) {
    return node.type >= NodeType::Global;
}

/// The variables that a name or path goes through, up to its first call or computed key.
std::vector<Variable> variablesAlong(const Script& script, NodeId id) {
    const Node& node = script[id];
    if (isVariableName(node)) return {printOfText(node.name)};
    if (node.type != NodeType::Path || !isVariableName(script[node.children[0]])) return {};
    std::vector<Variable> variables = {printOfText(script[node.children[0]].name)};
    for (const NodeId part : std::span(node.children).subspan(1)) {
        if (script[part].type != NodeType::Index || script[script.child(part, 0)].type != NodeType::String) break;
        variables.push_back(fieldOf(variables.back(), script[script.child(part, 0)].label));
    }
    return variables;
}

bool setsVariables(const Node& element) {
    return element.type == NodeType::Local || element.type == NodeType::Assign;
}

bool endsWith(const Script& script, NodeId setter, NodeType value) {
    const std::vector<NodeId>& values = script[script.child(setter, 1)].children;
    return !values.empty() && script[values.back()].type == value;
}

}  // namespace

Variable fieldOf(Variable table, Print key) {
    return printOf({table, key});
}

std::vector<Variable> variablesSetBy(const Script& script, NodeId element) {
    std::vector<Variable> variables;
    if (!setsVariables(script[element])) return variables;
    for (const NodeId target : script[script.child(element, 0)].children) {
        const std::vector<Variable> along = variablesAlong(script, target);
        if (along.size() == std::max<size_t>(1, script[target].children.size())) variables.push_back(along.back());
    }
    return variables;
}

std::vector<Variable> variablesReadBy(const Script& script, NodeId element) {
    const NodeId targets = setsVariables(script[element]) ? script.child(element, 0) : kNoNode;
    std::vector<Variable> variables;
    for (const NodeId id : script.head(element)) {
        const Node& node = script[id];
        if (node.type == NodeType::Declaration || (isVariableName(node) && script[node.parent].type == NodeType::Path))
            continue;
        std::vector<Variable> along = variablesAlong(script, id);
        if (node.parent == targets && along.size() == std::max<size_t>(1, node.children.size())) along.pop_back();
        variables.insert(variables.end(), along.begin(), along.end());
    }
    return variables;
}

Shapes repeatedSetterShapes(const Script& script, const std::vector<NodeId>& siblings) {
    Shapes seen;
    Shapes repeated;
    for (const NodeId id : siblings) {
        const Print shape = script.prints[id].shape;
        if (setsVariables(script[id]) && !seen.insert(shape).second) repeated.insert(shape);
    }
    return repeated;
}

Groups::Groups(const Script& script, const std::vector<NodeId>& siblings, const Shapes& repeated)
    : groups_(siblings.size()),
      isAlone_(siblings.size(), true),
      landmarks_(siblings.size()),
      setters_(siblings.size()),
      readers_(siblings.size()),
      nextSetters_(siblings.size(), siblings.size()) {
    std::iota(groups_.begin(), groups_.end(), 0);
    if (std::ranges::none_of(siblings, [&](NodeId id) { return setsVariables(script[id]); })) return;
    linkReaders(script, siblings, repeated);
    // A block that is the only one of its kind needs landmarks too, as another mod may paste a copy of it.
    std::vector<bool> isTied(siblings.size());
    for (size_t at = 0; at < siblings.size(); ++at) {
        for (const size_t setter : setters_[at]) {
            if (!isAlone(at) || !isAlone(setter) || !endsWith(script, siblings[setter], NodeType::Path)) continue;
            tie(setter, at);
            isTied[setter] = true;
            isTied[at] = true;
        }
    }
    std::unordered_map<Print, size_t> forms;
    for (const NodeId id : siblings) ++forms[script.prints[id].form];
    for (size_t at = 0; at < siblings.size(); ++at) {
        groups_[at] = firstOf(at);
        const Prints& prints = script.prints[siblings[at]];
        if ((!isAlone(at) || isTied[at]) && prints.key != 0 && forms[prints.form] == 1)
            landmarks_[groups_[at]].push_back(at);
    }
}

void Groups::linkReaders(const Script& script, const std::vector<NodeId>& siblings, const Shapes& repeated) {
    std::unordered_map<Variable, size_t> latestSetters;
    for (size_t at = 0; at < siblings.size(); ++at) {
        for (const Variable variable : variablesReadBy(script, siblings[at])) {
            const auto latest = latestSetters.find(variable);
            if (latest == latestSetters.end()) continue;
            const size_t setter = latest->second;
            const bool isLinked = !readers_[setter].empty() && readers_[setter].back() == at;
            if (isLinked || endsWith(script, siblings[setter], NodeType::Function)) continue;
            const bool isOneOfAKind = !repeated.contains(script.prints[siblings[setter]].shape);
            if (isOneOfAKind && script[siblings[setter]].type == NodeType::Local) continue;
            setters_[at].push_back(setter);
            readers_[setter].push_back(at);
            if (isOneOfAKind) continue;
            isAlone_[at] = false;
            isAlone_[setter] = false;
            tie(setter, at);
        }
        for (const Variable variable : variablesSetBy(script, siblings[at])) {
            size_t& latest = latestSetters.try_emplace(variable, at).first->second;
            if (latest != at) nextSetters_[latest] = std::min(nextSetters_[latest], at);
            latest = at;
        }
    }
}

void Groups::tie(size_t one, size_t other) {
    one = firstOf(one);
    other = firstOf(other);
    groups_[std::max(one, other)] = std::min(one, other);
}

size_t Groups::firstOf(size_t at) {
    while (groups_[at] != at) {
        groups_[at] = groups_[groups_[at]];
        at = groups_[at];
    }
    return at;
}

}  // namespace lupatch::patch
