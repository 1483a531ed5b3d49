// Lays records out as rows and columns. The catalog's tables and those found by shape are built in the same way: the
// latter just have a definition with no columns.
#pragma once

#include <unordered_set>

#include "tables/game_records.h"
#include "tables/table.h"

namespace lupatch {

/// These stand in a column's `from` or a table's `skip` for something other than a field's name.
constexpr std::string_view kFromLevel = "{level}";
constexpr std::string_view kFromLargest = "{largest}";
constexpr std::string_view kFromKey = "{key}";

/// Counts from 1. Zero if the field's path does not start with an argument.
size_t argumentInPath(std::string_view path);

/// Assignments that always run right after a record is made replace its cells. Any others make a further row, named
/// after their level, script or function. The fields that became cells are added to `usedFields`.
Table buildTable(GameRecords& game, const TableDefinition& definition, const std::vector<FoundRecord>& records,
                 std::unordered_set<const RecordField*>& usedFields);

TableColumn columnFrom(const ColumnDefinition& definition);

/// Removes each alias that is empty, is a row's name, or belongs to several rows.
void dropAmbiguousAliases(Table& table);

}  // namespace lupatch
