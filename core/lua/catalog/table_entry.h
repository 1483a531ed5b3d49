// Reads the [[table]] entries of a catalog.
#pragma once

#include "lua/catalog/toml_values.h"

namespace lupatch {

/// An entry with the name of a table that is already in the list takes that table's place.
void addTableEntries(const toml::array& entries, std::vector<TableDefinition>& tables);

}  // namespace lupatch
