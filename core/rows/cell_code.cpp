// A cell's literal lies at the end of a *way* from its row's arguments or table: the third argument, then the field
// `Bonus`, then the field `hp`. The way is read off a row that has the cell, and followed in the row that lacks it.
// From the first step that is missing there, the rest is written out.
#include "rows/cell_code.h"

#include <algorithm>

#include "base/text.h"
#include "lua/lexer.h"
#include "tables/build_table.h"
#include "tables/game_records.h"
#include "tables/hash_names.h"
#include "tables/names.h"
#include "tables/row_text.h"
#include "tables/tables.h"

namespace lupatch::rows {

/// How the column is written where it has a value.
struct CellWriter::Example {
    /// In a row itself, and in a level's own values. Either may be missing.
    std::optional<Cell> inRow;
    std::optional<Cell> inLevel;
    /// As Lua.
    std::string value;
};

struct CellWriter::Step {
    NodeType type = NodeType::Field;
    /// Of an argument or an item, from 0.
    size_t position = 0;
    /// For a field: the fingerprint of its key, and all that is written before its value.
    patch::Print key = 0;
    std::string start;
    /// The argument or the value of the element, with the cell in it.
    std::string value;
};

namespace {

const Copy* writtenCopyOf(const Cell& cell) {
    return cell.hasOwnValue() && cell.type() ? cell.copies().data() : nullptr;
}

std::string_view occasionOfRow(const Table& table, const TableRow& row) {
    return row.base ? std::string_view(row.name).substr(table.rows[*row.base].name.size() + 1) : "";
}

/// The first cell of the column, in rows or in levels, that has the type and kind of most.
std::optional<Cell> typicalCell(const Table& table, size_t column, bool inLevels) {
    std::map<std::pair<DatumType, Kind>, std::pair<size_t, Cell>> counts;
    for (const TableRow& row : table.rows) {
        const Cell cell{&table, &row, column};
        if (row.base.has_value() == inLevels && writtenCopyOf(cell))
            ++counts.try_emplace({cell.use().type, cell.use().value.kind()}, 0, cell).first->second.first;
    }
    const auto most = std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second.first; });
    return most == counts.end() ? std::nullopt : std::optional(most->second.second);
}

NodeId valueOfElement(const EditableScript& script, NodeId id) {
    return script[id].isElement() ? script[id].children.back() : id;
}

size_t positionAmongItems(const EditableScript& script, NodeId item) {
    const std::span<const NodeId> earlier =
        std::span(script[script[item].parent].children).first(script[item].position);
    return static_cast<size_t>(
        std::ranges::count_if(earlier, [&](NodeId id) { return script[id].type == NodeType::Item; }));
}

/// The arguments, fields and items between a row's `fields` and a literal, from the outside in. Empty if anything else
/// is between them.
std::vector<NodeId> membersAbove(const EditableScript& script, NodeId literal, NodeId fields) {
    std::vector<NodeId> members;
    for (NodeId value = literal; value != fields;) {
        const patch::Node& above = script[script[value].parent];
        const bool isMember = above.type == NodeType::Field || above.type == NodeType::Item;
        if (!isMember && script[value].parent != fields) return {};
        members.insert(members.begin(), isMember ? script[value].parent : value);
        value = isMember ? above.parent : fields;
    }
    return members;
}

/// How the game's scripts spell a field whose name is known in lower case. Empty if none does, or they disagree.
std::string spellingOfField(const ScratchGame& scratch, const TableRow& row, std::string_view field) {
    const Record& record = *row.sources.at(0).record;
    std::vector<ScriptCopy> scripts = scratch.scriptsWithWord(std::string(lastPartOf(record.group)));
    scripts.push_back(row.sources[0].copy);
    std::set<std::string> spellings;
    for (const ScriptCopy& copy : scripts) {
        for (const std::string& word : copy.script->values.words()) {
            if (word.size() == field.size() && lowerCase(word) == field) spellings.insert(word);
        }
    }
    return spellings.size() == 1 && lua::isIdentifier(*spellings.begin()) ? *spellings.begin() : "";
}

const ColumnDefinition* definitionOfColumn(const Game& game, const Table& table, size_t column) {
    const auto defined = std::ranges::find(game.catalog().tables(), table.name, &TableDefinition::name);
    if (defined == game.catalog().tables().end()) return nullptr;
    const auto found = std::ranges::find(defined->columns, table.columns[column].name, &ColumnDefinition::name);
    return found == defined->columns.end() ? nullptr : &*found;
}

/// For a level that has no own values in this table yet: its script that is named like those of the other levels.
std::vector<ScriptCopy> scriptsNamedLikeOtherLevels(const Game& game, const Table& table, const std::string& level) {
    const auto endingOf = [](std::string_view name) { return name.substr(name.rfind('_') + 1); };
    std::set<std::string_view> endings;
    for (const TableRow& row : table.rows) {
        if (!row.base || game.catalog().spellingsOfLevel(occasionOfRow(table, row)).empty()) continue;
        for (const ScriptCopy& copy : scriptsOf(row)) endings.insert(endingOf(copy.script->name));
    }
    std::vector<ScriptCopy> copies;
    for (const GameFile& file : game.files()) {
        for (const Script& script : file.scripts) {
            if (endings.contains(endingOf(script.name)) && levelInName(game.catalog(), script.name) == level)
                copies.push_back({&file, &script});
        }
    }
    return copies;
}

}  // namespace

std::string BlankCell::name() const {
    return fmt::format("{}.{}{}{}.{}", table->name, row->name, level.empty() ? "" : ".", level,
                       table->columns[column].name);
}

const TableRow* BlankCell::levelRow(const Game& game) const {
    return level.empty() ? nullptr : game.tables().findRow(*table, row->name + "." + level);
}

std::optional<BlankCell> findBlankCell(const Game& game, std::string_view name) {
    if (const std::optional<Cell> cell = findCell(game, name)) {
        const Table& table = *cell->table;
        if (cell->hasOwnValue() || table.origin == Table::Origin::Text || table.origin == Table::Origin::Numbers)
            return std::nullopt;
        const TableRow* row = cell->row->base ? &table.rows[*cell->row->base] : cell->row;
        return BlankCell{&table, row, std::string(occasionOfRow(table, *cell->row)), cell->column};
    }
    const std::string lower = lowerCase(trim(name));
    const std::vector<std::string_view> parts = split(lower, '.');
    const Table* table = parts.size() < 4 || isPattern(lower) ? nullptr : tableInName(game, lower);
    const TableRow* row = table ? game.tables().findRow(*table, parts[1]) : nullptr;
    if (!row) return std::nullopt;
    const std::optional<size_t> column =
        Tables::findColumn(*table, std::string_view(lower).substr(parts[3].data() - lower.data()));
    const std::vector<std::string> spellings = game.catalog().spellingsOfLevel(parts[2]);
    const auto hasOccasion = [&](const TableRow& other) { return occasionOfRow(*table, other) == parts[2]; };
    if (!column || (spellings.empty() && std::ranges::none_of(table->rows, hasOccasion))) return std::nullopt;
    return BlankCell{table, row, spellings.empty() ? std::string(parts[2]) : spellings[0], *column};
}

NodeId storeOf(const EditableScript& script, NodeId literal) {
    if (literal == kNoNode) fail("the script {} does not show that value", script.payload().name);
    const NodeId statement = script.statementOf(literal);
    if (script[statement].type != NodeType::Assign || script[script.tree().child(statement, 0)].children.size() != 1)
        script.refuse(statement, "the statement that sets it does more than that");
    return statement;
}

const CellWriter::Example& CellWriter::exampleFor(const BlankCell& cell) {
    std::shared_ptr<const Example>& known = examples_[{cell.table, cell.column}];
    if (known) return *known;
    Example example{typicalCell(*cell.table, cell.column, false), typicalCell(*cell.table, cell.column, true), {}};
    std::optional<Cell> typical = example.inRow ? example.inRow : example.inLevel;
    // No weapon has an `hp`, but the outfits show what kind of number it is.
    for (const Table* other : typical ? std::vector<const Table*>() : scratch_.game().tables().ofCatalog()) {
        const std::optional<size_t> column = Tables::findColumn(*other, cell.table->columns[cell.column].name);
        if (column && !typical) typical = typicalCell(*other, *column, false);
    }
    if (typical) {
        const Copy& copy = typical->copies()[0];
        const EditableScript& script = scratch_.read({copy.file, copy.script});
        const NodeId literal = script.nodeOfValue(copy.use->literal);
        if (literal == kNoNode) fail("the script {} does not show how its column is written", copy.script->name);
        example.value = script.textOf(literal);
    } else {
        example.value = cell.table->columns[cell.column].names.empty() ? "0" : "\"\"";
    }
    known = std::make_shared<const Example>(std::move(example));
    return *known;
}

std::string CellWriter::valueFor(const BlankCell& cell) {
    const Copy* inherited = writtenCopyOf({cell.table, cell.row, cell.column});
    if (!inherited) return exampleFor(cell).value;
    const EditableScript& script = scratch_.read({inherited->file, inherited->script});
    const NodeId literal = script.nodeOfValue(inherited->use->literal);
    return literal == kNoNode ? exampleFor(cell).value : script.textOf(literal);
}

/// Empty if the column is written by a statement of its own.
std::vector<CellWriter::Step> CellWriter::wayOf(const BlankCell& cell, const RowCode& code) {
    const Example& example = exampleFor(cell);
    std::vector<Step> way;
    if (example.inRow) {
        const Copy& copy = example.inRow->copies()[0];
        const EditableScript& other = scratch_.read({copy.file, copy.script});
        const NodeId literal = other.nodeOfValue(copy.use->literal);
        const NodeId fields = code_.of(*cell.table, {copy.file, copy.script}).codeOf(*example.inRow->row).fields;
        if (fields == kNoNode || other[literal].token < other[other[fields].element].begin ||
            other[literal].token >= other[other[fields].element].end)
            return {};
        for (const NodeId member : membersAbove(other, literal, fields)) {
            const patch::Node& node = other[member];
            Step& step = way.emplace_back(Step{.type = node.isElement() ? node.type : NodeType::Arguments,
                                               .position = node.position,
                                               .value = other.textOf(valueOfElement(other, member))});
            if (node.type == NodeType::Item) step.position = positionAmongItems(other, member);
            if (node.type != NodeType::Field) continue;
            step.key = other[node.children[0]].label;
            step.start = other.tree().source.substr(node.begin, other[node.children[1]].textBegin - node.begin);
        }
        if (way.empty()) other.refuse(literal, "other rows work that value out, so there is no way to copy");
    } else if (!example.inLevel) {
        // Only the catalog says where it goes.
        const ColumnDefinition* column = definitionOfColumn(scratch_.game(), *cell.table, cell.column);
        const std::string path = column ? column->from.back() : "";
        for (const std::string_view part : split(path, '.')) {
            if (!lua::isIdentifier(part) || argumentInPath(part) != 0 || code.fields == kNoNode)
                fail("no row has a value in that column, so nothing shows how it is written");
            way.push_back(
                {.key = patch::printOfText(part), .start = std::string(part) + " = ", .value = example.value});
        }
    }
    // Other rows' further fields and items are theirs. A list of plain values, such as a colour, only works whole.
    for (size_t i = way.size(); i > 1; --i) {
        const Step& inner = way[i - 1];
        const bool isPlainList = inner.type == NodeType::Item && (i == way.size() || inner.position != 0);
        if (!isPlainList) way[i - 2].value = "{" + inner.start + inner.value + "}";
    }
    return way;
}

bool CellWriter::isReady(const BlankCell& cell) const {
    return !growing_.contains({cell.row, cell.level});
}

std::vector<ScriptCopy> CellWriter::fill(const BlankCell& cell, const FileFilter& filter) {
    const ColumnDefinition* column = definitionOfColumn(scratch_.game(), *cell.table, cell.column);
    if (column && column->from[0] == kFromLevel) fail("that column only shows which level a row is for");
    if (!cell.level.empty()) return fillInLevel(cell, filter);
    std::vector<ScriptCopy> copies = scriptsOf(*cell.row, filter);
    for (const ScriptCopy& copy : copies) fillInRow(cell, copy);
    return copies;
}

void CellWriter::fillInRow(const BlankCell& cell, const ScriptCopy& copy) {
    EditableScript& script = scratch_.edit(copy);
    const RowCode& code = code_.of(*cell.table, copy).codeOf(*cell.row);
    const std::vector<Step> way = wayOf(cell, code);
    if (way.empty()) return fillByStatement(cell, copy, code);
    NodeId container = code.fields;
    if (container != kNoNode && script[container].type == NodeType::Arguments && way[0].type != NodeType::Arguments) {
        const std::vector<NodeId>& arguments = script[container].children;
        const auto table = std::ranges::find(arguments, NodeType::Table, [&](NodeId id) { return script[id].type; });
        container = table == arguments.end() ? kNoNode : *table;
    }
    for (const Step& step : way) {
        const NodeType wanted = step.type == NodeType::Arguments ? NodeType::Arguments : NodeType::Table;
        if (container == kNoNode || script[container].type != wanted)
            script.refuse(code.elements[0], "this row is not written like the rows that have that value");
        std::vector<NodeId> members = script[container].children;
        if (step.type != NodeType::Arguments)
            std::erase_if(members, [&](NodeId id) { return script[id].type != step.type; });
        auto member = members.begin() + static_cast<ptrdiff_t>(std::min(step.position, members.size()));
        if (step.type == NodeType::Field) {
            member = std::ranges::find(members, step.key,
                                       [&](NodeId id) { return script[script.tree().child(id, 0)].label; });
        }
        const NodeId value = member == members.end() ? kNoNode : valueOfElement(script, *member);
        if (value != kNoNode && script.textOf(value) != "nil") {
            container = value;
            continue;
        }
        if (&step != &way.back()) growing_.emplace(cell.row, cell.level);
        if (value != kNoNode) return script.replace(value, step.value);
        const bool endsInCall = step.type != NodeType::Field && !members.empty() &&
                                script[valueOfElement(script, members.back())].type == NodeType::Path &&
                                script.textOf(valueOfElement(script, members.back())).ends_with(')');
        if (endsInCall) script.refuse(container, "its last value is a call, which may give several values");
        if (step.type == NodeType::Arguments) return script.setArgument(container, step.position, step.value);
        if (step.type == NodeType::Item) growing_.emplace(cell.row, cell.level);
        for (size_t missing = members.size(); step.type == NodeType::Item && missing < step.position; ++missing)
            script.append(container, "nil");
        return script.append(container, step.start + step.value);
    }
    script.refuse(container, "the script has something else in that place");
}

/// Copies another row's statement, for this row's variable.
void CellWriter::fillByStatement(const BlankCell& cell, const ScriptCopy& copy, const RowCode& code) {
    EditableScript& script = scratch_.edit(copy);
    TableCode& table = code_.of(*cell.table, copy);
    NodeId last = kNoNode;
    for (const TableCell& written : cell.row->cells) {
        const NodeId literal = table.nodeOf(written);
        if (literal != kNoNode && (last == kNoNode || literal > last)) last = literal;
    }
    const NodeId statement = script.statementOf(last == kNoNode ? code.elements[0] : last);
    const std::optional<Cell>& example = exampleFor(cell).inRow;
    if (!example) return script.insertAfter(statement, storeInLevel(cell));

    const Copy& first = example->copies()[0];
    const EditableScript& other = scratch_.read({first.file, first.script});
    const NodeId theirs = other.statementOf(other.nodeOfValue(first.use->literal));
    if (other[theirs].type != NodeType::Call && other[theirs].type != NodeType::Assign)
        other.refuse(theirs, "other rows set that value as part of a larger statement");
    const std::vector<NodeId> theirLeaves = other.leavesOf(theirs);
    const std::vector<NodeId>& theirHolders =
        code_.of(*cell.table, {first.file, first.script}).codeOf(*example->row).holders;
    Respelling respelling;
    for (const NodeId leaf : theirLeaves) {
        for (size_t i = 0; i < std::min(theirHolders.size(), code.holders.size()); ++i) {
            if (other[leaf].type != NodeType::Number && other.wordOf(leaf) == other.wordOf(theirHolders[i]))
                respelling[leaf] = script.textOf(code.holders[i]);
        }
    }
    // In a function or a branch, the object may be a local of its own.
    if (respelling.empty() && other[theirLeaves[0]].type == NodeType::LocalUse &&
        cell.row->sources.at(0).record->shape == Record::Shape::Fields)
        respelling[theirLeaves[0]] = script.textOf(script.leavesOf(statement)[0]);
    script.insertAfter(statement, other.textOf(theirs, respelling));
}

/// The statement that gives the row's variable the cell's value, such as `CHUBBY.maxHP = 135`.
std::string CellWriter::storeInLevel(const BlankCell& cell) {
    const std::string variable = cell.row->sources.empty() ? "" : cell.row->sources[0].record->variable;
    if (variable.empty())
        fail("no variable holds {}.{}, so no other statement can change it", cell.table->name, cell.row->name);
    const ScriptCopy home = cell.row->sources[0].copy;
    const EditableScript& rowsScript = scratch_.read(home);
    const RowCode& code = code_.of(*cell.table, home).codeOf(*cell.row);
    std::string target = variable;
    if (variable.find('.') != std::string::npos) {
        // The path is known only in lower case, so its spelling comes from the row's own code.
        target = variable.substr(0, variable.find('.'));
        const std::vector<std::string_view> parts = split(variable, '.');
        for (size_t i = 1; i < parts.size(); ++i) {
            const bool isHolder = i + 1 == parts.size() && !code.holders.empty();
            const std::string part =
                isHolder ? rowsScript.textOf(code.holders[0]) : spellingOfField(scratch_, *cell.row, parts[i]);
            if (part.empty())
                rowsScript.refuse(code.elements[0], "the way to this row from another script is not certain");
            target += lua::isIdentifier(part) ? "." + part : "[" + part + "]";
        }
    }
    const std::vector<std::string_view> parts = split(cell.table->columns[cell.column].field, '.');
    std::string field = argumentInPath(parts[0]) == 0 ? spellingOfField(scratch_, *cell.row, parts[0]) : "";
    const Example& example = exampleFor(cell);
    if (example.inLevel) {
        const Copy& first = example.inLevel->copies()[0];
        const EditableScript& other = scratch_.read({first.file, first.script});
        for (const NodeId leaf : other.leavesOf(other.statementOf(other.nodeOfValue(first.use->literal)))) {
            if (lowerCase(other[leaf].name) == parts[0]) field = other[leaf].name;
        }
    }
    if (field.empty()) fail("no script shows the field in which a {} keeps that value", cell.table->name);
    target += "." + field;
    if (parts.size() > 1 && !writtenCopyOf({cell.table, cell.row, cell.column})) {
        // The row has no such table to write into, so the level gives it a whole one.
        const std::vector<Step> way = wayOf({cell.table, cell.row, {}, cell.column}, code);
        if (way.size() < parts.size() || !isAllDigits(parts[1]))
            fail("give {}.{} itself a value in that column first", cell.table->name, cell.row->name);
        growing_.emplace(cell.row, cell.level);
        return fmt::format("{} = {}", target, way[way.size() - parts.size()].value);
    }
    for (const std::string_view part : std::span(parts).subspan(1)) {
        const std::string name = isAllDigits(part) ? "" : spellingOfField(scratch_, *cell.row, part);
        if (name.empty() && !isAllDigits(part)) fail("no script shows how the field {} is spelled", part);
        target += name.empty() ? fmt::format("[{}]", part) : "." + name;
    }
    return fmt::format("{} = {}", target, valueFor(cell));
}

std::vector<ScriptCopy> CellWriter::fillInLevel(const BlankCell& cell, const FileFilter& filter) {
    const Table& table = *cell.table;
    const TableRow* beside = cell.levelRow(scratch_.game());
    for (auto row = table.rows.rbegin(); row != table.rows.rend() && !beside; ++row) {
        if (occasionOfRow(table, *row) == cell.level) beside = &*row;
    }
    std::vector<ScriptCopy> copies =
        beside ? scriptsOf(*beside) : scriptsNamedLikeOtherLevels(scratch_.game(), table, cell.level);
    if (copies.empty())
        fail("the game has no script in which the level {} sets its own values for a {}", cell.level, table.name);
    std::erase_if(copies, [&](const ScriptCopy& copy) { return !filter.admits(copy.file->name); });
    const std::string store = storeInLevel(cell);
    for (const ScriptCopy& copy : copies) {
        EditableScript& script = scratch_.edit(copy);
        NodeId last = kNoNode;
        for (const TableCell& written : beside ? std::span(beside->cells) : std::span<const TableCell>()) {
            const NodeId literal = code_.of(table, copy).nodeOf(written);
            if (literal != kNoNode && (last == kNoNode || literal > last)) last = literal;
        }
        // At the top of a level's script, new values go to the end, where they win over all others.
        const NodeId root = script.tree().root;
        const bool isAtTop = last == kNoNode || script[script.statementOf(last)].parent == root;
        isAtTop ? script.append(root, store) : script.insertAfter(script.statementOf(last), store);
    }
    return copies;
}

std::vector<ScriptCopy> CellWriter::clear(const Cell& cell, const FileFilter& filter) {
    if (!cell.type()) fail("it is computed by the script ({})", cell.use().text);
    const auto lacksIt = [&](const TableRow& row) { return !row.base && row.cells[cell.column].copies.empty(); };
    if (!cell.row->base && std::ranges::none_of(cell.table->rows, lacksIt) && !cell.copies()[0].place().isAdded())
        fail("every row has a value there, so the game may need one");
    std::vector<ScriptCopy> copies;
    for (const Copy& copy : cell.copies()) {
        if (!filter.admits(copy.file->name)) continue;
        EditableScript& script = scratch_.edit(copies.emplace_back(ScriptCopy{copy.file, copy.script}));
        const NodeId literal = script.nodeOfValue(copy.use->literal);
        if (cell.row->base) {
            script.remove(storeOf(script, literal));
            continue;
        }
        const RowCode& code = code_.of(*cell.table, copies.back()).codeOf(*cell.row);
        std::vector<NodeId> members =
            code.fields == kNoNode ? std::vector<NodeId>() : membersAbove(script, literal, code.fields);
        if (members.empty()) {
            const NodeId statement = script.statementOf(literal);
            const auto isAlsoThere = [&](const TableCell& other) {
                const NodeId node = code_.of(*cell.table, copies.back()).nodeOf(other);
                return node != kNoNode && node != literal && script.statementOf(node) == statement;
            };
            if (std::ranges::any_of(cell.row->cells, isAlsoThere))
                script.refuse(statement, "its statement sets other cells too");
            script.remove(statement);
            continue;
        }
        // A list goes with its first value, and a list of lists with its only one.
        const auto startsList = [&](NodeId member) {
            const patch::Node& node = script[member];
            return node.type == NodeType::Item && node.position == 0 &&
                   (valueOfElement(script, member) == literal || script[node.parent].children.size() == 1);
        };
        while (members.size() > 1 && startsList(members.back())) members.pop_back();
        const patch::Node& member = script[members.back()];
        if (!member.isElement()) {
            script.removeArgument(members.back());
        } else if (member.type == NodeType::Item && member.position + 1 != script[member.parent].children.size()) {
            script.replace(member.children[0], "nil");
        } else {
            script.remove(members.back());
        }
    }
    return copies;
}

}  // namespace lupatch::rows
