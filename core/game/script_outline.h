// A few facts about a script, by which a command can tell that it need not look at the rest.
#pragma once

#include <span>

#include "lua/tables/records.h"

namespace lupatch {

struct ScriptOutline {
    /// False where it is certain that no table of the catalog has a row in the script.
    bool mayHaveCatalogRows = true;
    /// The hashes of the names of its values, without the scoring ones.
    std::vector<uint64_t> otherNames;
    /// The names by which it can add to another script's record, as `hashNameParts` gives them: those of the functions
    /// that it defines, and of the globals that it stores records or fields in.
    std::vector<uint32_t> linkedNames;
    /// As in ScriptRecords.
    std::vector<RowKey> heldHashes;
};

ScriptOutline outlineOf(const ScriptValues& values);

/// Adds a hash for each part of a name such as `Bear.stats.init`.
void hashNameParts(std::string_view name, std::vector<uint32_t>& hashes);

}  // namespace lupatch
