#pragma once

#include "app/workspace.h"

namespace lupatch {

/// What the shipped layers want in a script of the open game, and do not get.
std::vector<LeftOutCode> shippedLeftOutCode(const Workspace& workspace, const ScriptKey& script);

}  // namespace lupatch
