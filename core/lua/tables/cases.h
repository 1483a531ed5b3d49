// Finds the branches of `if` chains that compare one thing with constants, such as `if hat == 0x2205e then`.
#pragma once

#include "lua/tables/script_graph.h"

namespace lupatch::tables {

/// Each branch is a record. Its key is the constant, and its fields are the values written in it.
std::vector<Record> findCases(const ScriptGraph& graph);

}  // namespace lupatch::tables
