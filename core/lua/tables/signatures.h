// Finds names for the parameters of a script's functions, which then name the columns of their calls.
#pragma once

#include "lua/tables/script_graph.h"

namespace lupatch::tables {

/// A parameter is named by the first field that it is stored in. Failing that, its own name is taken where the script
/// has debug data, and otherwise the setter that it is passed to: `speed` for `SetSpeed(p)`.
std::vector<Signature> findSignatures(const ScriptGraph& graph);

}  // namespace lupatch::tables
