// Stage 3: names for the variables, from what they are set to or used as.
#pragma once

#include "decompiler/tree.h"

namespace lupatch::decompiler {

/// Names from debug data stay where they can. No name hides a global of the script or another variable.
void nameVariables(FunctionTree& main);

}  // namespace lupatch::decompiler
