// Names built from a script's own identifiers. They never depend on a number's value.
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
