// Stage 3 of the analysis: the ways in which one call in the text can run.
//
// One call can stand for several. A wrapper function runs once for each of its callers, and a loop runs once for each
// entry of its table. Each of these is an instance, and is listed as a value of its own.
//
// To find them, the call's arguments are resolved with no assumptions. If the resolver reports that an argument depends
// on a caller, a table's key or a branch, the call is examined again under each of those cases in turn. This repeats
// until the arguments are definite, or until eight assumptions have been made.
#pragma once

#include "lua/analysis/resolver.h"
#include "lua/catalog/catalog.h"

namespace lupatch::analysis {

struct Instance {
    int call = kNone;
    /// The assumptions that make the arguments definite.
    Assumptions assumptions;
    /// The calls that lead here, outermost first and `call` last.
    std::vector<int> chain;
    /// The catalog's entries for a call of this name. There is at least one.
    std::vector<const CatalogEntry*> entries;
};

/// The argument at a position as the catalog counts them, where 0 is a method's object. kNone if there is none.
NodeId argumentAt(const Call& call, const CatalogEntry& entry, int position);

/// Takes a call as it is written, with no assumptions. If it has more than `mostInstances`, it is left as one.
std::vector<Instance> expandCall(const Flow& flow, Resolver& resolver, Budget& budget, const Instance& written,
                                 size_t mostInstances);

}  // namespace lupatch::analysis
