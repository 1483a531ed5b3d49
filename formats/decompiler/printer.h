// The fourth stage of the decompiler: the tree as Lua text.
//
// The printer walks the tree once. It adds brackets only where the precedence of operators or the number of a call's
// results needs them, and it uses the short forms that people write, such as `a.b`, `elseif` and `function a:b()`. Each
// of these compiles to the same instructions as the long form. On the way it notes where each number lands in the text,
// so that the editor can point at it.
#pragma once

#include "decompiler/decompile.h"
#include "decompiler/tree.h"

namespace lupatch::decompiler {

struct PrintOptions {
    /// Whether `2.0` is written apart from `2`. Stock Lua has one kind of number, so its scripts need no ".0".
    bool spellsKinds = true;
    /// How many number literals the whole script has.
    size_t literalCount = 0;
};

Decompiled print(const FunctionTree& main, const PrintOptions& options);

}  // namespace lupatch::decompiler
