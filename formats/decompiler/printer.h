// Stage 4: the tree as text.
#pragma once

#include "decompiler/decompile.h"
#include "decompiler/tree.h"

namespace lupatch::decompiler {

struct PrintOptions {
    HashLookup hashes;
    /// Stock Lua has one kind of number, which needs no ".0".
    bool spellsKinds = true;
    size_t literalCount = 0;
};

Decompiled print(const FunctionTree& main, const PrintOptions& options);

}  // namespace lupatch::decompiler
