// The third stage of the decompiler: names for the variables.
//
// A first walk over the tree gathers the globals of the script, and what the uses of each variable suggest: a value
// that is stored in the field `health` may well be called so. A second walk follows the scopes and names each variable
// where it is declared. It takes the name from debug data, or else from the variable's first value, or else from its
// uses, or else from its kind. A number is added where the name would hide a global or another variable in scope, so a
// name can never change what the text means.
#pragma once

#include "decompiler/tree.h"

namespace lupatch::decompiler {

/// Names the variables of the function and of all functions inside it, and decides which of those are methods.
void nameVariables(FunctionTree& main);

}  // namespace lupatch::decompiler
