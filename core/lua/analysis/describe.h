// Short Lua-like text for a call or a condition, for people to read.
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
