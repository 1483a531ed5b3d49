#pragma once

#include "decompiler/decompile.h"
#include "lua/chunk.h"

namespace lupatch::decompiler {

struct Recompiled {
    lua::Chunk chunk;
    /// How many functions that were marked inexact were edited or removed, and so may have changed in unseen ways.
    size_t inexactEdited = 0;
};

/// Compiles an edited decompilation of `original`. A function that was not edited keeps its instructions and constants.
/// `shown` is what `decompile` gives for it.
Recompiled recompile(const lua::Chunk& original, const Decompiled& shown, std::string_view source);

}  // namespace lupatch::decompiler
