// Names the rows of a table after their records' keys.
#pragma once

#include "tables/game_records.h"
#include "tables/table.h"

namespace lupatch {

/// A row that has a name and no cells yet.
struct NamedRow {
    TableRow row;
    /// Its record in each version of the script.
    std::vector<FoundRecord> records;
    /// Where its record has the key that names it. Empty if nothing in the record does.
    std::string keySource;
};

/// Makes a row of each record, with the same record in other versions of its script.
///
/// All rows take their key from the same place: the most likely one that tells them apart. Rows that still share a name
/// get their level, variable, further strings, script or function added. If nothing helps they are numbered, and count
/// as having no key.
std::vector<NamedRow> nameRows(GameRecords& game, const TableDefinition& definition,
                               const std::vector<FoundRecord>& records);

/// The level that a record's keys or related keys name. Empty if they name none.
std::string levelNamedBy(GameRecords& game, const Record& record);

/// Lets the row also answer to `prefix` followed by each other spelling of the level.
void addLevelAliases(const Catalog& catalog, TableRow& row, const std::string& prefix, const std::string& level);

/// The part of the text under the pattern's one star, or all of it if the pattern does not match.
std::string partUnderStar(const std::string& pattern, std::string_view text);

}  // namespace lupatch
