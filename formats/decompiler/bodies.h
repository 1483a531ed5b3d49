// The second stage of the decompiler: a syntax tree for the body of each function.
//
// A BodyReader goes through the instructions once, from first to last. Stripped code leaves much unsaid, so a reading
// can end in three ways besides success. It can learn a fact that comes too late, such as that a register was a local;
// then the block is read again with that fact. It can find that a guess about a loop was wrong; then the loop is read
// again with the next guess. Or it can fail; then the function is read with the next approach, which reckons with rarer
// source. Each approach may spend a fixed number of steps for each instruction, so no input makes the time run away.
//
// A function that no approach can read gets a stand-in for a body, so that it costs only itself.
#pragma once

#include <map>

#include "decompiler/tree.h"

namespace lupatch::decompiler {

/// For some functions, the number of the approach to start with. The others start with the first.
using FirstApproaches = std::map<const lua::Function*, size_t>;

/// Whether the function has a body, and an approach that may give it another.
bool hasFurtherApproach(const FunctionTree& tree);

/// Gives a body to the function, and then to the functions inside it. One that cannot be read gets a `failure` and a
/// stand-in.
void rebuildBodies(FunctionTree& tree, const FirstApproaches& firstApproaches);

}  // namespace lupatch::decompiler
