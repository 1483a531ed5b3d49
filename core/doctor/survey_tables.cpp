#include "doctor/survey_tables.h"

#include "base/text.h"
#include "files/text_payload.h"
#include "tables/catalog_tables.h"
#include "tables/tables.h"

namespace lupatch {
namespace {

void countCell(const Copy& copy, const ColumnDefinition& definition, ColumnSurvey& column) {
    const Use& use = copy.original ? *copy.original : *copy.use;
    if (use.isComputed()) {
        ++column.computed;
        return;
    }
    ++column.filled;
    column.types.insert(use.type);
    const double amount = use.value.asDouble();
    const std::optional<Range>& range = definition.range;
    if (use.type == DatumType::Number && range && (amount < range->low || amount > range->high)) ++column.outOfRange;
}

void countRowsAndCells(const Table& table, const TableDefinition& definition, TableSurvey& survey) {
    // Rows such as the steps of the combo ladder are meant to go by their position.
    const bool isNumbered =
        definition.rows == TableDefinition::Rows::Values && definition.naming == TableDefinition::Naming::Key;
    for (const TableRow& row : table.rows) {
        ++(row.base ? survey.levelRows : survey.rows);
        const bool isUnnamed = !row.hasKey || (row.label.empty() && parseHashDigits(row.name));
        if (!row.base && isUnnamed && !isNumbered) ++survey.unnamedRows;
    }
    survey.otherColumns = table.columns.size();
    for (const ColumnDefinition& defined : definition.columns) {
        const std::optional<size_t> position = Tables::findColumn(table, defined.name);
        if (!position) continue;
        --survey.otherColumns;
        // A level comes from a file's name, and says nothing of how the table fits.
        if (defined.from[0] == kFromLevel) continue;
        ColumnSurvey& column = survey.columns.emplace_back(ColumnSurvey{defined.name});
        for (const TableRow& row : table.rows) {
            const std::vector<Copy>& copies = row.cells[*position].copies;
            if (!row.base && !copies.empty()) countCell(copies[0], defined, column);
        }
    }
}

/// A script that defines the table's function mentions it too, and is not expected to call it.
bool seemsToHaveRows(const TableDefinition& definition, const Script& script) {
    if (!isInScripts(definition, script.name)) return false;
    if (definition.subject == "*") return std::ranges::count(definition.scripts, "*") == 0;
    const auto definesSubject = [&](const Signature& signature) {
        return std::ranges::any_of(split(signature.function, '.'),
                                   [&](std::string_view part) { return matchesPattern(definition.subject, part); });
    };
    const auto isMentioned = [&](std::string_view part) {
        return std::ranges::any_of(script.values.words(),
                                   [&](const std::string& word) { return matchesPattern(part, word); });
    };
    const bool isDefinedHere = definition.rows == TableDefinition::Rows::Calls &&
                               std::ranges::any_of(script.values.records().signatures, definesSubject);
    return !isDefinedHere && std::ranges::all_of(split(definition.subject, '.'), isMentioned);
}

void countRecords(const GameRecords& game, const TableDefinition& definition, TableSurvey& survey) {
    const std::vector<FoundRecord> taken = recordsFitting(game, definition);
    std::set<std::string_view> withRows;
    for (const auto& [version, record] : taken) {
        withRows.insert(version->script().name);
        if (definition.rows != TableDefinition::Rows::Calls) continue;
        size_t last = 0;
        for (const RecordField& field : record->fields) last = std::max(last, argumentInPath(field.path));
        // The fields of a lone table argument have no argument in their paths.
        ++survey.callsByLastArgument[std::max<size_t>(last, 1)];
    }
    // Where any subject will do, only the script's name says which records were meant.
    const auto looksRight = [&](const FoundRecord& found) {
        return fitsSubject(definition, *found.record) &&
               (definition.subject != "*" || isInScripts(definition, found.version->script().name));
    };
    survey.nearMisses = static_cast<size_t>(std::ranges::count_if(game.all(), looksRight)) - taken.size();

    std::set<std::string_view> withoutRows;
    for (const GameFile& file : game.game().files()) {
        for (const Script& script : file.scripts) {
            if (!withRows.contains(script.name) && seemsToHaveRows(definition, script)) withoutRows.insert(script.name);
        }
    }
    survey.scriptsWithoutRows = withoutRows.size();
}

void countValuesInNoCell(const Game& game, const TableDefinition& definition, TableSurvey& survey) {
    for (const Cell& number : game.tables().numbers().scoring()) {
        const std::vector<std::string_view> parts = split(number.use().name, '.');
        if (parts.size() > 2 && parts[0] == definition.subject && number.isLoose()) ++survey.nearMisses;
    }
}

}  // namespace

TablesSurvey surveyTables(const Game& game) {
    TablesSurvey all;
    const GameRecords records(game);
    for (const TableDefinition& definition : game.catalog().tables()) {
        TableSurvey& survey = all.ofCatalog.emplace_back(TableSurvey{definition.name});
        if (const Table* table = game.tables().find(definition.name)) countRowsAndCells(*table, definition, survey);
        if (definition.rows == TableDefinition::Rows::Values) {
            countValuesInNoCell(game, definition, survey);
        } else {
            countRecords(records, definition, survey);
        }
    }
    for (const Table* table : game.tables().ofScripts()) {
        if (table->origin != Table::Origin::Shape) continue;
        ++all.tablesByShape;
        all.rowsByShape += table->rows.size();
    }
    return all;
}

}  // namespace lupatch
