// Builds the tables that a catalog defines.
#pragma once

#include "tables/build_table.h"

namespace lupatch {

/// These two test a table's `script`, and its `call`, `entries`, `cases` or `function`.
bool isInScripts(const TableDefinition& definition, std::string_view script);
bool fitsSubject(const TableDefinition& definition, const Record& record);
/// The records that pass those tests and the table's `has`, and so become its rows.
std::vector<FoundRecord> recordsFitting(const GameRecords& game, const TableDefinition& definition);

/// The table has no rows if the game has nothing that fits. The fields that became cells are added to `usedFields`.
Table buildCatalogTable(GameRecords& game, const TableDefinition& definition,
                        std::unordered_set<const RecordField*>& usedFields);

/// Whether any of the catalog's tables takes a row from a script with this name and these values.
bool hasCatalogRows(const Catalog& catalog, std::string_view script, const ScriptValues& values);

/// The records of only those scripts that the catalog's tables can depend on: the ones with rows, and the ones that may
/// name those rows' arguments or assign to them.
GameRecords recordsForCatalogTables(const Game& game);

}  // namespace lupatch
