// Lua 5.1 bytecode back to source. docs/reference/scripts.md lists the stages.
#pragma once

#include <map>

#include <optional>
#include "lua/chunk.h"

namespace lupatch::decompiler {

struct Span {
    size_t at = 0;
    size_t size = 0;
};

struct Decompiled {
    std::string text;
    /// For each function, in the order of forEachFunction: whether the text compiles back to it.
    std::vector<bool> exact;
    /// Where each of literalsOf(chunk) is; empty for one that the text does not show.
    std::vector<Span> literals;
};

/// Raises an Error only for nesting past the limit.
Decompiled decompile(const lua::Chunk& chunk);

/// `names` has an entry for each literal that is a hash: the name to put before it, or none to write it in hexadecimal.
Decompiled withHashesNamed(Decompiled plain, const std::map<uint32_t, std::string>& names);

enum class Stage : uint8_t { Jumps, Tree, Names };
std::string dumpStage(const lua::Chunk& chunk, Stage stage);

/// Compiles for the dialect of `model`, with debug data only if that has some.
lua::Chunk compileLike(const lua::Chunk& model, std::string_view source);

}  // namespace lupatch::decompiler
