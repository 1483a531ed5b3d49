// Stage 5 of the analysis: names built from a script's own identifiers.
//
// A number is named after the first thing that uses it. If a local holds it, that is its name. An argument is named by
// its function and position, and a stored value by its table and key. An operand takes the name of the result with the
// operation added, and the input of a Choice takes the name of that Choice. So the search climbs from the number
// towards its final use, for at most eight steps. A name never depends on a number's value, so edits keep it.
#pragma once

#include <string>

#include "lua/analysis/flow.h"

namespace lupatch::analysis {

/// One part of a name: lower case, with nothing that a shell or a pattern would trip over.
std::string namePart(std::string_view identifier);

/// What a value is used as: `setbasehitpoints.arg1`, `weapons.machete.costnp`, `if.hashname`.
std::string roleOf(const Flow& flow, NodeId node);

/// The field, global or local that a value is put straight into.
std::string_view nameOfHolder(const Flow& flow, NodeId node);

/// The call that a value is an argument of, perhaps inside a table or a sum; kNone where there is none.
int enclosingCall(const Flow& flow, NodeId node);

/// Whether a number looks like the hash of a name, by its size and its use.
bool looksLikeHash(const Flow& flow, const Literal& literal);

}  // namespace lupatch::analysis
