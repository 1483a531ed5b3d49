// Stage 2b: blocks, branches and loops.
#pragma once

#include "decompiler/tree.h"

namespace lupatch::decompiler {

/// Gives the function, and then those in it, a body. One that cannot be read gets a `failure` and a stand-in that keeps
/// its upvalues and its nested functions.
void rebuildBodies(FunctionTree& tree);

}  // namespace lupatch::decompiler
