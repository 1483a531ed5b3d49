#pragma once

#include "lua/analysis/use.h"

namespace lupatch {

/// Every number of a Lua script, bytecode or source, each under a name that is unique in the script.
ScriptValues findValues(ByteView payload, std::string_view script, const Catalog& catalog);

/// Adds `.1`, `.2` to names that repeat. Where a scoring value and another number want one name, the first keeps it.
void makeNamesUnique(std::vector<Use>& uses);

}  // namespace lupatch
