// Stage 2b: blocks, branches and loops.
#pragma once

#include <map>

#include "decompiler/tree.h"

namespace lupatch::decompiler {

/// The approach to start with, for the functions that are not to start with the first.
using FirstApproaches = std::map<const lua::Function*, size_t>;

/// Whether the function has a body, and an approach that may give it another.
bool hasFurtherApproach(const FunctionTree& tree);

/// Gives the function, and then those in it, a body. One that cannot be read gets a `failure` and a stand-in that keeps
/// its upvalues and its nested functions.
void rebuildBodies(FunctionTree& tree, const FirstApproaches& firstApproaches);

}  // namespace lupatch::decompiler
