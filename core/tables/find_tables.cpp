#include "tables/find_tables.h"

#include "tables/catalog_tables.h"
#include "tables/shape_tables.h"

namespace lupatch {
namespace {

std::vector<Table> wantedCatalogTables(GameRecords& game, const std::function<bool(const TableDefinition&)>& isWanted,
                                       std::unordered_set<const RecordField*>& usedFields) {
    std::vector<Table> tables;
    for (const TableDefinition& definition : game.game().catalog().tables()) {
        if (!isWanted(definition)) continue;
        Table table = buildCatalogTable(game, definition, usedFields);
        if (!table.rows.empty()) tables.push_back(std::move(table));
    }
    return tables;
}

}  // namespace

std::vector<Table> findCatalogTables(const Game& game, const std::function<bool(const TableDefinition&)>& isWanted) {
    GameRecords records = recordsForCatalogTables(game);
    std::unordered_set<const RecordField*> usedFields;
    return wantedCatalogTables(records, isWanted, usedFields);
}

std::vector<Table> findTables(const Game& game) {
    GameRecords records(game);
    std::unordered_set<const RecordField*> usedFields;
    const auto everyTable = [](const TableDefinition& /*definition*/) { return true; };
    std::vector<Table> tables = wantedCatalogTables(records, everyTable, usedFields);
    std::ranges::move(buildShapeTables(records, std::move(usedFields)), std::back_inserter(tables));
    return tables;
}

}  // namespace lupatch
