// Short Lua-like text for a value, a call or a condition, which is shown beside a number for people to read.
//
// The text is printed from the graph of stage 1, from a node back through the nodes that it was made from. A node with
// a name prints as that name. Depth, arguments and tests are all bounded, and `...` stands for what is left out, so the
// text for one number costs the same in a script of any size.
#pragma once

#include <string>

#include "lua/analysis/flow.h"

namespace lupatch::analysis {

std::string describeValue(const Flow& flow, NodeId node);
std::string describeCall(const Flow& flow, int call);

/// The innermost few tests that lead here; empty where the code always runs.
std::string describeGuard(const Flow& flow, GuardId guard);

/// As the script names it, such as `GameEvents.OnZoneKilled`, or `fn2` where it has no name. Empty for the top level.
std::string describeFunction(const Flow& flow, int function);

}  // namespace lupatch::analysis
