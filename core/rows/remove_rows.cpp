#include "rows/remove_rows.h"

#include <algorithm>

#include "base/text.h"
#include "rows/add_rows.h"
#include "rows/cell_code.h"

namespace lupatch::rows {
namespace {

bool isInsideAny(const EditableScript& script, NodeId id, const std::set<NodeId>& elements) {
    while (id != kNoNode && !elements.contains(id)) id = script[id].parent;
    return id != kNoNode;
}

/// An `if` that loses all its branches goes as a whole.
void removeElement(EditableScript& script, NodeId element, const std::set<NodeId>& removed) {
    if (script[element].type != NodeType::Branch) return script.remove(element);
    const patch::Node& branches = script[script[element].parent];
    const auto stays = std::ranges::find_if(branches.children, [&](NodeId id) { return !removed.contains(id); });
    if (stays == branches.children.end()) return script.remove(branches.parent);
    if (script[*stays].type == NodeType::Else) script.refuse(element, "no branch would be left before the else");
    if (script[element].hasOwnEnd || (script[element].position == 0 && script[*stays].hasOwnEnd))
        script.refuse(element, "its branch is an if of its own inside an else");
    script.remove(element);
}

}  // namespace

void RowRemover::remove(const Table& table, const TableRow& row) {
    if (row.base) return removeOwnValues(row);
    const auto [levels, isNew] = levelRows_.try_emplace(&table);
    for (const TableRow& other : isNew ? std::span(table.rows) : std::span<const TableRow>()) {
        if (other.base) levels->second.emplace(*other.base, &other);
    }
    const auto [first, last] = levels->second.equal_range(static_cast<size_t>(&row - table.rows.data()));
    for (auto level = first; level != last; ++level) removeOwnValues(*level->second);
    for (const ScriptCopy& copy : scriptsOf(row)) {
        const RowCode& code = code_.of(table, copy).codeOf(row);
        EditableScript& script = scratch_.edit(copy);
        elements_[&script].insert(code.elements.begin(), code.elements.end());
        std::ranges::copy(code.holders, std::back_inserter(holders_[&script]));
        if (isAddedRow(row)) removeAddedSymbols(copy, code);
    }
}

void RowRemover::removeOwnValues(const TableRow& row) {
    for (const TableCell& cell : row.cells) {
        for (const Copy& copy : cell.isInherited ? std::span<const Copy>() : std::span(cell.copies)) {
            if (copy.use->isComputed()) continue;
            EditableScript& script = scratch_.edit({copy.file, copy.script});
            elements_[&script].insert(storeOf(script, script.nodeOfValue(copy.use->literal)));
        }
    }
}

/// A symbol that was defined for an added row goes with that row, unless other code has come to use it.
void RowRemover::removeAddedSymbols(const ScriptCopy& copy, const RowCode& code) {
    const EditableScript& script = scratch_.read(copy);
    for (const NodeId leaf : script.leavesOf(code.elements[0])) {
        const std::string name(script[leaf].name);
        if (script[leaf].type != NodeType::Global || upperCase(name) != name || script.usesOf(leaf).size() > 2)
            continue;
        std::vector<std::pair<ScriptCopy, NodeId>> definitions;
        bool isUsedElsewhere = false;
        for (const ScriptCopy& other : scratch_.scriptsWithWord(name)) {
            const EditableScript& defining = scratch_.read(other);
            const auto set = defining.globalsSet().find(name);
            const std::optional<uint32_t> value =
                set == defining.globalsSet().end() ? std::nullopt : defining.valueOfNode(set->second.value);
            if (value && other.script->places.of(*value).isAdded() && set->second.name != leaf) {
                definitions.emplace_back(other, defining[set->second.name].element);
            } else if (other.script->name != copy.script->name) {
                isUsedElsewhere = true;
            }
        }
        const auto isInThisScript = [&](const auto& definition) { return definition.first.script == copy.script; };
        if (isUsedElsewhere || std::ssize(script.usesOf(leaf)) > 1 + std::ranges::count_if(definitions, isInThisScript))
            continue;
        for (const auto& [other, statement] : definitions) elements_[&scratch_.edit(other)].insert(statement);
    }
}

void RowRemover::finish() {
    for (auto& [script, elements] : elements_) {
        for (const NodeId holder : holders_[script]) {
            if ((*script)[holder].declaration == kNoNode) continue;
            for (const NodeId use : script->usesOf(holder)) {
                if (!isInsideAny(*script, use, elements)) script->refuse(use, "other code uses the row's variable");
            }
        }
        for (const NodeId element : elements) removeElement(*script, element, elements);
    }
}

}  // namespace lupatch::rows
