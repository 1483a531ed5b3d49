// Stage 4 of the analysis: finds the numbers that the catalog has an entry for.
//
// A call matches an entry if any name that its function is known by fits the entry's pattern, so aliases match too.
// Each such call is expanded into its instances, and these are sorted into the order of the text. For each argument of
// an instance, the first entry that fits is taken, and the argument is resolved. Every literal that it may be becomes a
// value, named by filling in the entry's template. A scoring argument that is not a literal is listed as computed.
// Entries for fields are simpler: they match each literal that is put straight into a field or variable of that name.
//
// The first attempt follows everything. If that uses up the budget, matching starts again with a bound on each lookup
// and on each call's instances, and then with a tighter one. If those fail too, only fields are matched.
#pragma once

#include "lua/analysis/flow.h"
#include "lua/analysis/use.h"

namespace lupatch::analysis {

/// Names may repeat, and are empty where the entry gives none. `literal` is a position in `flow.literals`.
/// The work takes a few times `steps` at most. A number that cannot be followed within that is left out.
std::vector<Use> matchCatalog(const Flow& flow, uint64_t steps, const Catalog& catalog, std::string_view script);

/// Describes a literal by the code around it. The result has no name yet.
Use plainUse(const Flow& flow, const Literal& literal);

}  // namespace lupatch::analysis
