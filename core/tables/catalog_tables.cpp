#include "tables/catalog_tables.h"

#include <algorithm>

#include "base/text.h"
#include "tables/row_names.h"
#include "tables/tables.h"

namespace lupatch {

bool isInScripts(const TableDefinition& definition, std::string_view script) {
    return std::ranges::any_of(definition.scripts,
                               [&](const std::string& pattern) { return matchesPattern(pattern, script); });
}

bool fitsSubject(const TableDefinition& definition, const Record& record) {
    using Rows = TableDefinition::Rows;
    const auto fits = [&](Record::Shape shape, std::string_view name) {
        return record.shape == shape &&
               (matchesPattern(definition.subject, name) || matchesPattern(definition.subject, lastPartOf(name)));
    };
    switch (definition.rows) {
        case Rows::Calls: return fits(Record::Shape::Call, record.group);
        case Rows::Entries: return fits(Record::Shape::Entry, record.group);
        case Rows::Cases: return fits(Record::Shape::Case, record.group);
        case Rows::Functions: return fits(Record::Shape::Fields, record.function);
        case Rows::Values: break;
    }
    return false;
}

std::vector<FoundRecord> recordsFitting(const GameRecords& game, const TableDefinition& definition) {
    using Group = std::pair<const RecordScript*, std::string_view>;
    std::vector<FoundRecord> records;
    std::set<Group> groupsWithField;
    const auto isWanted = [&](const RecordField& field) { return matchesPattern(definition.has, field.path); };
    for (const FoundRecord& found : game.all()) {
        if (!fitsSubject(definition, *found.record) || !isInScripts(definition, found.version->script().name)) continue;
        records.push_back(found);
        if (definition.has.empty() || std::ranges::any_of(found.record->fields, isWanted))
            groupsWithField.emplace(found.version, found.record->group);
    }
    std::erase_if(records, [&](const FoundRecord& found) {
        return !groupsWithField.contains({found.version, found.record->group});
    });
    return records;
}

namespace {

/// Makes a table of the scoring values that are named SUBJECT.ROW.COLUMN. The analysis follows those through wrappers
/// and loops, which a record does not.
Table tableOfValues(const Game& game, const TableDefinition& definition) {
    Table table{.name = definition.name, .label = definition.label};
    for (const ColumnDefinition& column : definition.columns) table.columns.push_back(columnFrom(column));
    std::map<std::string_view, size_t> rowOf;
    for (const Cell& number : game.tables().numbers().scoring()) {
        const std::vector<std::string_view> parts = split(number.use().name, '.');
        if (parts.size() != 3 || parts[0] != definition.subject ||
            !isInScripts(definition, number.copies()[0].script->name))
            continue;
        const auto column = std::ranges::find_if(definition.columns, [&](const ColumnDefinition& candidate) {
            return std::ranges::count(candidate.from, parts[2]) != 0;
        });
        if (column == definition.columns.end()) continue;
        const auto [row, isNew] = rowOf.try_emplace(parts[1], table.rows.size());
        if (isNew) {
            table.rows.push_back({.name = std::string(parts[1]),
                                  .hasKey = !isAllDigits(parts[1]),
                                  .cells = std::vector<TableCell>(table.columns.size())});
        }
        table.rows[row->second].cells[column - definition.columns.begin()].copies = number.copies();
    }
    return table;
}

/// For each row, the records that write its cells.
std::vector<std::vector<const Record*>> recordsOfRows(const GameRecords& game, const Table& table,
                                                      std::unordered_set<const RecordField*>& usedFields) {
    std::map<const Script*, std::unordered_map<uint32_t, size_t>> rowOfLiteral;
    for (size_t row = 0; row < table.rows.size(); ++row) {
        for (const TableCell& cell : table.rows[row].cells) {
            for (const Copy& copy : cell.copies) rowOfLiteral[copy.script].emplace(copy.use->literal, row);
        }
    }
    std::vector<std::vector<const Record*>> records(table.rows.size());
    for (const auto& [version, record] : game.all()) {
        const auto rows = rowOfLiteral.find(&version->script());
        if (rows == rowOfLiteral.end()) continue;
        for (const RecordField& field : record->fields) {
            const auto row = rows->second.find(field.literal);
            if (field.isComputed() || row == rows->second.end()) continue;
            records[row->second].push_back(record);
            usedFields.insert(&field);
        }
    }
    return records;
}

/// A row takes the name of its level if no other row has the same one, and still answers to the name that it had.
void nameRowsByLevel(GameRecords& game, const std::vector<std::vector<const Record*>>& records, Table& table) {
    std::vector<std::string> levels(table.rows.size());
    std::map<std::string, int> claims;
    for (size_t row = 0; row < levels.size(); ++row) {
        for (const Record* record : records[row]) {
            if (levels[row].empty()) levels[row] = levelNamedBy(game, *record);
        }
        ++claims[levels[row]];
        if (table.rows[row].name != levels[row]) ++claims[table.rows[row].name];
    }
    for (size_t i = 0; i < levels.size(); ++i) {
        TableRow& row = table.rows[i];
        if (levels[i].empty() || claims[levels[i]] > 1) continue;
        row.aliases.push_back(row.name);
        row.name = levels[i];
        row.hasKey = true;
        addLevelAliases(game.game().catalog(), row, "", row.name);
    }
    dropAmbiguousAliases(table);
}

}  // namespace

Table buildCatalogTable(GameRecords& game, const TableDefinition& definition,
                        std::unordered_set<const RecordField*>& usedFields) {
    Table table;
    if (definition.rows == TableDefinition::Rows::Values) {
        table = tableOfValues(game.game(), definition);
        const std::vector<std::vector<const Record*>> records = recordsOfRows(game, table, usedFields);
        if (definition.naming == TableDefinition::Naming::Level) nameRowsByLevel(game, records, table);
    } else {
        table = buildTable(game, definition, recordsFitting(game, definition), usedFields);
    }
    table.origin = Table::Origin::Catalog;
    table.first = definition.first;
    for (TableColumn& column : table.columns) {
        if (definition.labels.contains(column.name)) column.label = definition.labels.at(column.name);
    }
    return table;
}

bool hasCatalogRows(const Catalog& catalog, std::string_view script, const ScriptValues& values) {
    return std::ranges::any_of(catalog.tables(), [&](const TableDefinition& definition) {
        if (definition.rows == TableDefinition::Rows::Values) {
            const std::string start = definition.subject + ".";
            return std::ranges::any_of(values.uses, [&](const Use& use) { return use.name.starts_with(start); });
        }
        const auto fits = [&](const Record& record) { return fitsSubject(definition, record); };
        return isInScripts(definition, script) && std::ranges::any_of(values.records().records, fits);
    });
}

GameRecords recordsForCatalogTables(const Game& game) {
    std::vector<uint32_t> names;
    std::unordered_set<const void*> seen;
    for (const GameFile& file : game.files()) {
        for (const Script& script : file.scripts) {
            if (!script.values.outline().mayHaveCatalogRows || !seen.insert(script.values.identity()).second) continue;
            for (const Record& record : script.values.records().records) {
                const auto fits = [&](const TableDefinition& definition) {
                    return fitsSubject(definition, record) && isInScripts(definition, script.name);
                };
                if (std::ranges::none_of(game.catalog().tables(), fits)) continue;
                hashNameParts(record.group, names);
                hashNameParts(record.variable, names);
            }
        }
    }
    std::ranges::sort(names);
    const auto isLinked = [&](uint32_t name) { return std::ranges::binary_search(names, name); };
    return GameRecords(game, [&](const Script& script) {
        const ScriptOutline& outline = script.values.outline();
        return outline.mayHaveCatalogRows || std::ranges::any_of(outline.linkedNames, isLinked);
    });
}

}  // namespace lupatch
