// Finds the numbers that the catalog has an entry for.
#pragma once

#include "lua/analysis/flow.h"
#include "lua/analysis/use.h"

namespace lupatch::analysis {

/// Names may repeat, and are empty where the entry gives none. `literal` is a position in `flow.literals`.
/// The work takes a few times `steps` at most. A number that cannot be followed within that is left out.
std::vector<Use> matchCatalog(const Flow& flow, uint64_t steps, const Catalog& catalog, std::string_view script);

/// A literal with no more meaning than its place gives it.
Use plainUse(const Flow& flow, const Literal& literal);

}  // namespace lupatch::analysis
