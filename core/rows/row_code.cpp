#include "rows/row_code.h"

#include <algorithm>

#include "base/text.h"
#include "lua/tables/find_records.h"
#include "patch/definitions.h"
#include "tables/game_records.h"

namespace lupatch::rows {
namespace {

/// The nearest node above this one that passes the test, or kNoNode.
template <class Test>
NodeId firstAbove(const EditableScript& script, NodeId id, const Test& passes) {
    do {
        id = script[id].parent;
    } while (id != kNoNode && !passes(id));
    return id;
}

bool isAtOrBelow(const EditableScript& script, NodeId id, NodeId top) {
    return id == top || firstAbove(script, id, [&](NodeId above) { return above == top; }) != kNoNode;
}

NodeId argumentsOfCall(const EditableScript& script, const std::vector<NodeId>& literals, std::string_view callee) {
    const auto areItsArguments = [&](NodeId id) {
        if (script[id].type != NodeType::Arguments) return false;
        const NodeId called = script.tree().child(script[id].parent, script[id].position - 1);
        const NodeId name = script[called].children.empty() ? called : script[called].children[0];
        // A local can be another name for the function.
        return script[name].name == lastPartOf(callee) || script[name].type == NodeType::LocalUse;
    };
    for (const NodeId literal : literals) {
        if (const NodeId found = firstAbove(script, literal, areItsArguments); found != kNoNode) return found;
    }
    return kNoNode;
}

/// The constructor that a field's path starts in. Each part of the path is one table up from the literal.
NodeId tableOfFields(const EditableScript& script, const Record& record) {
    for (const RecordField& field : record.fields) {
        NodeId id = script.nodeOfValue(field.literal);
        for (size_t parts = split(field.path, '.').size(); parts > 0 && id != kNoNode; --parts) {
            const patch::Node& member = script[script[id].parent];
            id = member.type == NodeType::Field || member.type == NodeType::Item ? member.parent : kNoNode;
        }
        if (id != kNoNode) return id;
    }
    return kNoNode;
}

NodeId branchOfCase(const EditableScript& script, NodeId literal, const RowKey& key) {
    if (const NodeId tested = script.nodeOfValue(key.literal); tested != kNoNode) return script[tested].element;
    return firstAbove(script, literal, [&](NodeId id) {
        const auto isKey = [&](NodeId leaf) { return script[leaf].name == key.text; };
        return script[id].type == NodeType::Branch &&
               std::ranges::any_of(script.leavesOf(script.tree().child(id, 0)), isKey);
    });
}

/// A Field's key, and the last name of each target of an assignment.
std::vector<NodeId> namesGivenBy(const EditableScript& script, NodeId element) {
    const patch::Node& node = script[element];
    if (node.type == NodeType::Field) return {node.children[0]};
    std::vector<NodeId> names;
    if (node.type != NodeType::Assign && node.type != NodeType::Local) return names;
    for (const NodeId target : script[node.children[0]].children)
        names.push_back(patch::lastNameIn(script.tree(), target));
    return names;
}

/// The name that a call's function, or an assignment's first target, starts with. kNoNode for any other statement.
NodeId subjectOf(const EditableScript& script, NodeId statement) {
    const patch::Node& node = script[statement];
    if (node.type == NodeType::Call) return script.rootOf(node.children[0]);
    const NodeId target = node.type == NodeType::Assign ? script.tree().child(node.children[0], 0) : kNoNode;
    return target != kNoNode && script[target].type == NodeType::Path ? script.rootOf(target) : kNoNode;
}

bool isVariable(const patch::Node& node) {
    return node.type == NodeType::Global || node.declaration != kNoNode;
}

/// Adds it unless it is there, and says whether it did.
bool addNew(std::vector<NodeId>& nodes, NodeId id) {
    if (std::ranges::count(nodes, id) != 0) return false;
    nodes.push_back(id);
    return true;
}

}  // namespace

std::vector<ScriptCopy> scriptsOf(const TableRow& row, const FileFilter& filter) {
    std::vector<ScriptCopy> copies;
    const auto add = [&](const ScriptCopy& copy) {
        if (filter.admits(copy.file->name) && std::ranges::count(copies, copy.script, &ScriptCopy::script) == 0)
            copies.push_back(copy);
    };
    for (const RowSource& source : row.sources) add(source.copy);
    for (const TableCell& cell : row.sources.empty() ? std::span(row.cells) : std::span<const TableCell>()) {
        for (const Copy& copy : cell.isInherited ? std::span<const Copy>() : std::span(cell.copies))
            add({copy.file, copy.script});
    }
    return copies;
}

TableCode::TableCode(const EditableScript& script, const Table& table, const Script& copy)
    : script_(script), copy_(copy) {
    for (const TableRow& row : table.rows) {
        const std::vector<NodeId> literals = row.base ? std::vector<NodeId>() : literalsOf(row);
        if (literals.empty()) continue;
        rows_.push_back(&row);
        if (const RowSource* source = sourceOf(row)) variables_.insert(source->record->variable);
        for (NodeId id : literals) {
            for (; id != kNoNode; id = script[id].parent) {
                const auto [entry, isNew] = rowBelow_.try_emplace(id, &row);
                if (!isNew && (entry->second == &row || !entry->second)) break;
                if (!isNew) entry->second = nullptr;
            }
        }
    }
}

const RowSource* TableCode::sourceOf(const TableRow& row) const {
    const auto isHere = [&](const RowSource& source) { return source.copy.script == &copy_; };
    const auto found = std::ranges::find_if(row.sources, isHere);
    return found == row.sources.end() ? nullptr : &*found;
}

NodeId TableCode::nodeOf(const TableCell& cell) const {
    const auto copy = std::ranges::find(cell.copies, &copy_, &Copy::script);
    return cell.isInherited || copy == cell.copies.end() ? kNoNode : script_.nodeOfValue(copy->use->literal);
}

/// Those of its record come first.
std::vector<NodeId> TableCode::literalsOf(const TableRow& row) const {
    std::vector<NodeId> literals;
    if (const RowSource* source = sourceOf(row)) {
        for (const RecordField& field : source->record->fields) literals.push_back(script_.nodeOfValue(field.literal));
    }
    for (const TableCell& cell : row.cells) literals.push_back(nodeOf(cell));
    std::erase(literals, kNoNode);
    return literals;
}

bool TableCode::belongsToOthers(NodeId element, const TableRow& row) const {
    const auto found = rowBelow_.find(element);
    return found != rowBelow_.end() && found->second != &row;
}

const std::vector<NodeId>& TableCode::statementsLike(NodeId statement) {
    const NodeId block = script_[statement].parent;
    const auto [entry, isNew] = statementsByShape_.try_emplace(block);
    for (const NodeId id : isNew ? std::span(script_[block].children) : std::span<const NodeId>())
        entry->second[script_.tree().prints[id].shape].push_back(id);
    return entry->second.at(script_.tree().prints[statement].shape);
}

void TableCode::findMainElement(const TableRow& row, const std::vector<NodeId>& literals, RowCode& code) const {
    const RowSource* source = sourceOf(row);
    NodeId main = script_[literals[0]].element;
    if (!source) {
        // Scoring values are written in one call or one item of a list, or else in a statement each.
        const auto holdsAll = [&](NodeId id) {
            return script_[id].isElement() &&
                   std::ranges::all_of(literals, [&](NodeId literal) { return isAtOrBelow(script_, literal, id); });
        };
        const NodeId all = firstAbove(script_, literals[0], holdsAll);
        const auto isInAll = [&](NodeId literal) { return script_.statementOf(literal) == script_.statementOf(all); };
        main = all != kNoNode && std::ranges::all_of(literals, isInAll) ? all : script_.statementOf(literals[0]);
    } else if (source->record->shape == Record::Shape::Call) {
        code.fields = argumentsOfCall(script_, literals, source->record->group);
        if (code.fields == kNoNode) script_.refuse(main, "its values are not written in the call that makes it");
        main = script_[code.fields].element;
    } else if (source->record->shape == Record::Shape::Case) {
        main = branchOfCase(script_, literals[0], source->record->keys[0]);
        if (main == kNoNode || script_[main].type != NodeType::Branch || !isAtOrBelow(script_, literals[0], main))
            script_.refuse(literals[0], "it is no branch of an if");
    } else if (source->record->group == tables::kReturnedByScript && source->record->function.empty()) {
        script_.refuse(script_.statementOf(main), "each of these rows is a whole script");
    } else {
        code.fields = tableOfFields(script_, *source->record);
        main = code.fields == kNoNode ? script_.statementOf(main) : script_[code.fields].element;
        if (source->key && source->key->source == "variable" && source->key->text == source->record->function) {
            const auto isFunction = [&](NodeId id) { return script_[id].type == NodeType::Function; };
            if (const NodeId function = firstAbove(script_, main, isFunction); function != kNoNode)
                main = script_[function].element;
        }
    }
    code.elements = {main};
}

/// For a variable that the row's statements fill, the name in the statement that makes it. kNoNode if other rows fill
/// it too, or if it is made in another block.
NodeId TableCode::ownDefinitionOf(const TableRow& row, NodeId object) const {
    NodeId definition = script_[object].definition;
    if (script_[object].type == NodeType::Global) {
        for (const NodeId use : script_.usesOf(object)) {
            if (use < object && std::ranges::count(namesGivenBy(script_, script_[use].element), use) != 0)
                definition = use;
        }
    }
    const NodeId maker = definition == kNoNode ? kNoNode : script_[definition].element;
    if (maker == kNoNode || script_[maker].parent != script_[script_[object].element].parent) return kNoNode;
    const auto fillsOthers = [&](NodeId use) {
        return subjectOf(script_, script_[use].element) == use && belongsToOthers(script_[use].element, row);
    };
    return std::ranges::any_of(script_.usesOf(definition), fillsOthers) ? kNoNode : definition;
}

/// True for a local that takes this row alone, as each level has a game mode of its own.
bool TableCode::isOwnReceiver(NodeId receiver, NodeId link) {
    const NodeId definition = script_[receiver].definition;
    if (script_[receiver].type != NodeType::LocalUse) return false;
    const NodeId maker = script_[definition].element;
    if (maker == kNoNode || script_[maker].parent != script_[link].parent || statementsLike(maker).size() < 2)
        return false;
    const auto isLikeLink = [&](NodeId use) {
        return script_.tree().prints[script_[use].element].shape == script_.tree().prints[link].shape;
    };
    return std::ranges::count_if(script_.usesOf(definition), isLikeLink) == 1;
}

void TableCode::addUsers(const TableRow& row, NodeId variable, RowCode& code) {
    const NodeId list = script_[code.elements[0]].parent;
    const auto isOtherRow = [&](NodeId leaf) {
        return script_[leaf].type == NodeType::Global && script_[leaf].name != script_[variable].name &&
               variables_.contains(script_[leaf].name);
    };
    for (const NodeId use : script_.usesOf(variable)) {
        const NodeId statement = script_[use].element;
        if (use <= variable || script_[statement].parent != list) continue;
        // A global that is given a value again is another thing from there on.
        if (std::ranges::count(namesGivenBy(script_, statement), use) != 0) break;
        const NodeId subject = subjectOf(script_, statement);
        if (subject == kNoNode || belongsToOthers(statement, row)) continue;
        if (subject == use) {
            addNew(code.elements, statement);
        } else if (script_[statement].type == NodeType::Call && statementsLike(statement).size() > 1 &&
                   std::ranges::none_of(script_.leavesOf(statement), isOtherRow) && addNew(code.elements, statement)) {
            if (isOwnReceiver(subject, statement)) {
                addNew(code.elements, script_[script_[subject].definition].element);
                addNew(code.holders, script_[subject].definition);
            } else {
                code.links.push_back(statement);
            }
        }
    }
}

const RowCode& TableCode::codeOf(const TableRow& row) {
    if (const auto found = known_.find(&row); found != known_.end()) return found->second;
    std::vector<NodeId> literals = literalsOf(row);
    if (literals.empty()) fail("the script {} computes all of its values", copy_.name);
    RowCode code;
    findMainElement(row, literals, code);
    const NodeId main = code.elements[0];
    const NodeId list = script_[main].parent;
    const NodeType type = script_[main].type;
    constexpr std::array kPlain = {NodeType::Call, NodeType::Assign, NodeType::Local, NodeType::Field, NodeType::Item};
    const bool isCase = sourceOf(row) && sourceOf(row)->record->shape == Record::Shape::Case;
    if (!isCase && std::ranges::count(kPlain, type) == 0) script_.refuse(main, "it is part of a larger statement");
    for (const NodeId literal : literals) {
        if (isAtOrBelow(script_, literal, main)) continue;
        if (script_[script_.statementOf(literal)].parent != list)
            script_.refuse(literal, "some of its values are written in another part of the script");
        addNew(code.elements, script_.statementOf(literal));
    }
    for (const NodeId element : std::vector(code.elements)) {
        if (belongsToOthers(element, row)) script_.refuse(element, "its code also makes other rows");
        const bool storesOneValue = code.fields == kNoNode && script_.statementOf(literals[0]) == main;
        for (const NodeId name : namesGivenBy(script_, element)) {
            if ((element == main && !storesOneValue) || isVariable(script_[name])) addNew(code.holders, name);
        }
        const NodeId object = code.fields == kNoNode ? subjectOf(script_, element) : kNoNode;
        if (const NodeId made = object == kNoNode ? kNoNode : ownDefinitionOf(row, object); made != kNoNode) {
            addNew(code.elements, script_[made].element);
            addNew(code.holders, made);
        }
    }
    for (size_t i = 0; i < code.holders.size(); ++i) {
        if (isVariable(script_[code.holders[i]])) addUsers(row, code.holders[i], code);
    }
    std::ranges::sort(code.elements, {}, [&](NodeId id) { return script_[id].position; });
    return known_[&row] = std::move(code);
}

const RowCode* TableCode::findCodeOf(const TableRow& row) {
    try {
        return &codeOf(row);
    } catch (const Error&) {
        return nullptr;
    }
}

}  // namespace lupatch::rows
