#include "rows/editable_script.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/error.h"
#include "base/text.h"
#include "lua/lexer.h"
#include "lua/source_edit.h"
#include "lua/string_literal.h"
#include "patch/definitions.h"

namespace lupatch::rows {
namespace {

constexpr size_t kLinesOfCodeShown = 12;
constexpr size_t kLongestLineShown = 300;

CodeText requireCodeText(const Payload& payload) {
    std::optional<CodeText> code = *ScriptReader().codeOf(payload);
    if (!code) fail("the script {} cannot be read as Lua, so its rows cannot change", payload.name);
    return std::move(*code);
}

void collectLeaves(const patch::Tree& tree, NodeId id, std::vector<NodeId>& leaves) {
    if (tree.hasToken(id)) leaves.push_back(id);
    for (const NodeId child : tree[id].children) collectLeaves(tree, child, leaves);
}

}  // namespace

EditableScript::EditableScript(Payload payload)
    : payload_(std::move(payload)), code_(requireCodeText(payload_)), tree_(code_.text) {
    for (NodeId id = 0; id < tree_.nodes.size(); ++id) {
        const patch::Node& node = tree_[id];
        if (!tree_.hasToken(id)) continue;
        leafAt_.emplace(node.token, id);
        names_.insert(node.name);
        if (node.type == NodeType::LocalUse && node.definition != id) usesOfLocal_[node.definition].push_back(id);
        if (node.type == NodeType::Global) usesOfGlobal_[node.name].push_back(id);
    }
    for (const NodeId statement : tree_[tree_.root].children) {
        if (tree_[statement].type != NodeType::Assign) continue;
        const std::vector<NodeId>& targets = tree_[tree_.child(statement, 0)].children;
        const std::vector<NodeId>& values = tree_[tree_.child(statement, 1)].children;
        for (size_t i = 0; i < std::min(targets.size(), values.size()); ++i) {
            const bool isInGlobalTable =
                tree_[targets[i]].children.size() == 2 && tree_[rootOf(targets[i])].name == "_G";
            const NodeId name = patch::lastNameIn(tree_, targets[i]);
            if (tree_[targets[i]].type == NodeType::Global || isInGlobalTable)
                globalsSet_[tree_[name].name] = {name, values[i]};
        }
    }
}

NodeId EditableScript::nodeOfValue(uint32_t literal) const {
    const std::optional<size_t> offset = literal < code_.offsets.size() ? code_.offsets[literal] : std::nullopt;
    const auto found = offset ? leafAt_.find(*offset) : leafAt_.end();
    return found == leafAt_.end() ? kNoNode : found->second;
}

std::optional<uint32_t> EditableScript::valueOfNode(NodeId id) const {
    const auto found = std::ranges::find(code_.offsets, std::optional(tree_[id].token));
    return found == code_.offsets.end() ? std::nullopt
                                        : std::optional(static_cast<uint32_t>(found - code_.offsets.begin()));
}

NodeId EditableScript::statementOf(NodeId id) const {
    while (tree_[tree_[id].parent].type != NodeType::Block) id = tree_[id].parent;
    return id;
}

std::vector<NodeId> EditableScript::leavesOf(NodeId id) const {
    std::vector<NodeId> leaves;
    collectLeaves(tree_, id, leaves);
    return leaves;
}

const std::vector<NodeId>& EditableScript::usesOf(NodeId variable) const {
    static const std::vector<NodeId> kNoUses;
    if (tree_[variable].type == NodeType::Global) return usesOfGlobal_.at(tree_[variable].name);
    const auto found = usesOfLocal_.find(variable);
    return found == usesOfLocal_.end() ? kNoUses : found->second;
}

std::string EditableScript::textOf(NodeId id, const Respelling& respelling) const {
    const patch::Node& node = tree_[id];
    size_t begin = node.isElement() ? node.begin : node.textBegin;
    size_t end = node.isElement() ? node.end : node.textEnd;
    if (node.type == NodeType::Branch) {
        // What stands after a branch's last statement may be a comment on the next branch.
        const patch::Node& body = tree_[node.children[1]];
        begin = node.keywordEnd;
        end = body.children.empty() ? body.begin : tree_[body.children.back()].separatorEnd;
    }
    return textBetween(begin, end, respelling);
}

std::string EditableScript::textBetween(size_t begin, size_t end, const Respelling& respelling) const {
    std::map<size_t, NodeId> inOrder;
    for (const auto& entry : respelling) {
        const patch::Node& part = tree_[entry.first];
        if (part.textBegin >= begin && part.textEnd <= end) inOrder.emplace(part.textBegin, entry.first);
    }
    std::string text;
    size_t done = begin;
    for (const auto& [at, part] : inOrder) {
        text.append(code_.text, done, at - done).append(respelling.at(part));
        done = tree_[part].textEnd;
    }
    return text.append(code_.text, done, end - done);
}

std::string EditableScript::wordOf(NodeId id) const {
    const patch::Node& node = tree_[id];
    if (!node.name.empty() || node.type != NodeType::String) return std::string(node.name);
    return lua::stringValue(lua::codeTokens(code_.text.substr(node.token, node.textEnd - node.token)).at(0).text);
}

std::optional<Number> EditableScript::numberOf(NodeId id) const {
    if (tree_[id].type != NodeType::Number) return std::nullopt;
    return lua::findLiterals(textOf(id)).at(0).value;
}

std::string EditableScript::hashLike(NodeId number, const std::string& name) const {
    const std::string model = textOf(number);
    const lua::SourceLiteral literal = lua::findLiterals(model).at(0);
    const uint32_t hash = nameHash(name);
    const std::string comment = literal.hashName.empty() ? "" : fmt::format("--[[HASH:\"{}\":0x{:08x}]]", name, hash);
    return comment + lua::spellLike(literal.spelling(model), Number::integer(hash));
}

void EditableScript::refuse(NodeId id, std::string_view why) const {
    const patch::Node& element = tree_[tree_[id].element];
    const std::string_view text = code_.text;
    const size_t begin = text.find_last_of("\r\n", element.begin) + 1;
    std::string shown;
    const std::vector<std::string_view> lines = splitLines(text.substr(begin, element.end - begin));
    for (const std::string_view line : std::span(lines).first(std::min(lines.size(), kLinesOfCodeShown)))
        shown.append("\n    ").append(
            printable(replaceAll(std::string(line.substr(0, kLongestLineShown)), "\t", "    ")));
    fail("{}. Edit the script {} instead, at line {}:{}", why, payload_.name,
         splitLines(std::string(text.substr(0, begin)) + " ").size(), shown);
}

void EditableScript::replace(NodeId id, std::string text) {
    replacements_.push_back({tree_[id].textBegin, tree_[id].textEnd - tree_[id].textBegin, std::move(text)});
}

void EditableScript::append(NodeId list, std::string text) {
    const std::vector<NodeId>& elements = tree_[list].children;
    if (elements.empty()) return inEmptyList_[list].push_back(std::move(text));
    const NodeType last = tree_[elements.back()].type;
    if (last == NodeType::Return || last == NodeType::Break) return insertBefore(elements.back(), std::move(text));
    insertAfter(elements.back(), std::move(text));
}

void EditableScript::setArgument(NodeId arguments, size_t position, std::string text) {
    arguments_[arguments][position] = std::move(text);
}

void EditableScript::removeArgument(NodeId argument) {
    arguments_[tree_[argument].parent][tree_[argument].position].clear();
}

}  // namespace lupatch::rows
