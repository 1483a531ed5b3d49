#include "tables/shape_tables.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/text.h"
#include "lua/tables/find_records.h"
#include "tables/tables.h"

namespace lupatch {
namespace {

using RecordShape = Record::Shape;

/// What the records of one table have in common.
struct ShapeGroup {
    RecordShape shape = RecordShape::Call;
    /// Empty for calls, which are gathered from all scripts. With a row for each script, their folder.
    std::string script;
    std::string subject;
    bool hasRowForEachScript = false;

    auto operator<=>(const ShapeGroup&) const = default;  // NOLINT(modernize-use-nullptr): a clang-tidy 14 bug
};

using ShapeGroups = std::map<ShapeGroup, std::vector<FoundRecord>>;

/// A name of several words, such as `register_tool`, says enough alone. One such as `new` needs what stands before it.
std::string subjectOfCall(const Record& call) {
    const std::vector<std::string_view> parts = split(call.group, '.');
    const std::string_view name = parts.back();
    const auto startsWord = [](char c) { return c == '_' || lowerCase(c) != c; };
    const bool hasSeveralWords = name.size() > 1 && std::ranges::any_of(name.substr(1), startsWord);
    if (hasSeveralWords || parts.size() == 1 || parts[parts.size() - 2] == "self") return tableWord(name);
    return tableWord(fmt::format("{}.{}", parts[parts.size() - 2], name));
}

std::string_view folderOfScript(const Script& script) {
    const size_t slash = script.path.find_last_of("/\\");
    return std::string_view(script.path).substr(0, slash == std::string::npos ? 0 : slash);
}

/// Objects that are filled field by field are alike if they have the field that most of the script's objects have.
/// Those that whole scripts return are compared within their folder.
void addLikeObjects(const std::vector<FoundRecord>& objects, bool areReturned, ShapeGroups& groups) {
    const auto homeOf = [&](const FoundRecord& found) {
        return areReturned ? folderOfScript(found.version->script()) : std::string_view(found.version->identity);
    };
    std::map<std::pair<std::string_view, std::string_view>, size_t> objectsWithField;
    for (const FoundRecord& found : objects) {
        for (const RecordField& field : found.record->fields) {
            if (!field.isComputed()) ++objectsWithField[{homeOf(found), field.path}];
        }
    }
    for (const FoundRecord& found : objects) {
        const auto countOf = [&](const RecordField& field) {
            return field.isComputed() ? 0 : objectsWithField[{homeOf(found), field.path}];
        };
        // Each script may give its fields in another order.
        const auto isRarer = [&](const RecordField& a, const RecordField& b) {
            return countOf(a) != countOf(b) ? countOf(a) < countOf(b) : areReturned && a.path > b.path;
        };
        const std::vector<RecordField>& fields = found.record->fields;
        const auto shared = std::ranges::count_if(fields, [&](const RecordField& field) { return countOf(field) > 1; });
        if (shared < 2) continue;
        const std::string& commonest = std::ranges::max_element(fields, isRarer)->path;
        groups[{RecordShape::Fields, std::string(homeOf(found)), isDigit(commonest[0]) ? "lists" : commonest,
                areReturned}]
            .push_back(found);
    }
}

bool isWorthShowing(const Table& table) {
    size_t keyedRows = 0;
    size_t cells = 0;
    std::vector<size_t> cellsInColumn(table.columns.size());
    for (const TableRow& row : table.rows) {
        if (row.hasKey) ++keyedRows;
        for (size_t column = 0; column < row.cells.size(); ++column) {
            const TableCell& cell = row.cells[column];
            if (cell.copies.empty() || cell.isInherited || cell.copies[0].use->isComputed()) continue;
            // A cell that only repeats the row's key says nothing more.
            const Use& use = *cell.copies[0].use;
            if (use.isHash || (use.type != DatumType::Number && row.label == printable(use.text))) continue;
            ++cellsInColumn[column];
            ++cells;
        }
    }
    if (std::ranges::none_of(cellsInColumn, [](size_t count) { return count >= 2; })) return false;
    return keyedRows >= 2 || (table.rows.size() >= 2 && cells >= 2 * table.rows.size());
}

std::string labelOfGroup(const ShapeGroup& group, const Record& first) {
    if (group.hasRowForEachScript)
        return "What the scripts return" + (group.script.empty() ? "" : " in " + group.script);
    switch (group.shape) {
        case RecordShape::Call: return "Calls of " + first.group.substr(first.group.starts_with('.') ? 1 : 0);
        case RecordShape::Entry:
            return fmt::format("Entries of {} in {}", first.group.empty() ? "a table" : first.group, group.script);
        case RecordShape::Case: return fmt::format("Cases of {} in {}", first.group, group.script);
        case RecordShape::Fields: break;
    }
    return fmt::format("Objects with {} in {}", group.subject, group.script);
}

/// The names that a group's table may have, the shortest first. None depends on any value or on any other table.
std::array<std::string, 3> namesOfGroup(const ShapeGroup& group, const Script& script) {
    constexpr std::array<std::string_view, 4> kShapeWords = {"calls", "entries", "cases", "objects"};
    const std::string shapeWord(kShapeWords.at(static_cast<size_t>(group.shape)));
    const std::string subject = tableWord(group.subject);
    if (group.shape == RecordShape::Call) return {subject, subject + "_" + shapeWord, subject + "_" + shapeWord};
    if (group.hasRowForEachScript) {
        const std::string folder = tableWord(group.script.substr(group.script.find_last_of("/\\") + 1));
        const std::string shortest = folder.empty() ? "scripts" : folder;
        return {shortest, shortest + "_" + subject, tableWord(group.script + "_" + subject + "_scripts")};
    }
    std::string name = tableWord(script.name);
    if (!subject.empty() && subject != name) name += (name.empty() ? "" : "_") + subject;
    const std::string whole = replaceAll(replaceAll(script.folderPrefix.value_or(""), ".", "_"), "-", "_") + name;
    return {name, whole, whole + "_" + shapeWord};
}

struct ShapeTable {
    Table table;
    std::array<std::string, 3> names;
};

/// True if a cell would get the name that another value has by the code around it.
bool hidesOtherValue(const Game& game, const Table& table, const std::string& name) {
    return std::ranges::any_of(cellsOf(table), [&](const Cell& cell) {
        const std::string cellName = fmt::format("{}.{}.{}", name, cell.row->name, cell.heading().name);
        return cellName != cell.use().name && game.tables().numbers().find(cellName);
    });
}

/// Where tables want the same name, all of them take a longer one, so that it does not matter which was found first.
void nameShapeTables(const Game& game, std::vector<ShapeTable>& found) {
    std::set<std::string> taken = {"", "text"};
    for (const TableDefinition& definition : game.catalog().tables()) taken.insert(definition.name);
    for (const ShapeTable& it : found) taken.insert(it.table.name);
    std::set<std::string_view> firstParts;
    for (const Cell& number : game.tables().numbers().all())
        firstParts.insert(std::string_view(number.use().name).substr(0, number.use().name.find('.')));
    for (size_t length = 0; length < std::tuple_size_v<decltype(ShapeTable::names)>; ++length) {
        std::map<std::string_view, int> claims;
        for (const ShapeTable& it : found) claims[it.names.at(length)] += it.table.name.empty() ? 1 : 0;
        for (ShapeTable& it : found) {
            const std::string& name = it.names.at(length);
            if (!it.table.name.empty() || claims[name] > 1 || taken.contains(name)) continue;
            if (firstParts.contains(name) && hidesOtherValue(game, it.table, name)) continue;
            taken.insert(it.table.name = name);
        }
    }
    std::map<std::string_view, int> numbers;
    for (ShapeTable& it : found) {
        while (it.table.name.empty()) {
            const std::string name = fmt::format("{}_{}", it.names.back(), ++numbers[it.names.back()]);
            if (taken.insert(name).second) it.table.name = name;
        }
    }
}

}  // namespace

std::vector<Table> buildShapeTables(GameRecords& game, std::unordered_set<const RecordField*> usedFields) {
    // A scoring value has a name from the catalog, which says more than a cell's would.
    std::set<std::pair<const Script*, uint32_t>> scoring;
    for (const Cell& number : game.game().tables().numbers().scoring()) {
        for (const Copy& copy : number.copies()) {
            if (!copy.use->isComputed()) scoring.emplace(copy.script, copy.use->literal);
        }
    }
    const auto isFree = [&](const FoundRecord& it) {
        return std::ranges::none_of(it.record->fields, [&](const RecordField& field) {
            return usedFields.contains(&field) || scoring.contains({&it.version->script(), field.literal});
        });
    };
    std::vector<ShapeTable> found;
    const auto build = [&](const ShapeGroups& groups) {
        for (const auto& [group, records] : groups) {
            const bool isLoneEntry = records.size() == 1 && group.shape == RecordShape::Entry;
            if (records.size() < 2 && !isLoneEntry) continue;
            TableDefinition definition{.label = printable(labelOfGroup(group, *records[0].record))};
            // This names a row after its script, or after that script's level.
            if (group.hasRowForEachScript) definition.naming = TableDefinition::Naming::Level;
            Table table = buildTable(game, definition, records, usedFields);
            if (isLoneEntry ? table.rows[0].hasKey && table.columns.size() > 1 : isWorthShowing(table))
                found.push_back({std::move(table), namesOfGroup(group, records[0].version->script())});
        }
    };

    ShapeGroups groups;
    for (const FoundRecord& it : game.all()) {
        const Record& record = *it.record;
        if (record.shape == RecordShape::Fields || record.isNested || !isFree(it)) continue;
        ShapeGroup group{record.shape, it.version->identity, record.group};
        if (record.shape == RecordShape::Call) group = {record.shape, "", subjectOfCall(record)};
        if (record.shape == RecordShape::Case)
            group.subject = fmt::format("{}.{}", lastPartOf(record.function), lastPartOf(record.group));
        groups[group].push_back(it);
    }
    build(groups);

    // These come last, because stores that change a row of another table are no rows themselves.
    std::vector<FoundRecord> objects;
    std::ranges::copy_if(game.all(), std::back_inserter(objects), [&](const FoundRecord& it) {
        return it.record->shape == RecordShape::Fields && !it.record->keys.empty() && isFree(it);
    });
    groups.clear();
    addLikeObjects(objects, false, groups);
    build(groups);
    nameShapeTables(game.game(), found);

    // A folder's table is named afterwards, so that it never takes a name from another.
    objects.clear();
    std::ranges::copy_if(game.all(), std::back_inserter(objects), [&](const FoundRecord& it) {
        return it.record->shape == RecordShape::Fields && it.record->group == tables::kReturnedByScript && isFree(it);
    });
    groups.clear();
    addLikeObjects(objects, true, groups);
    build(groups);
    if (!groups.empty()) nameShapeTables(game.game(), found);

    std::vector<Table> tables;
    for (ShapeTable& it : found) tables.push_back(std::move(it.table));
    std::ranges::sort(tables, naturalLess, &Table::name);
    return tables;
}

}  // namespace lupatch
