// Lua 5.1 bytecode back to source. docs/scripts.md lists the stages.
#pragma once

#include <functional>

#include <optional>
#include "lua/chunk.h"

namespace lupatch::decompiler {

/// The name that a number is the hash of; empty for a hash without a known name, and none for an amount.
using HashLookup = std::function<std::optional<std::string>(uint32_t literal)>;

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
Decompiled decompile(const lua::Chunk& chunk, const HashLookup& hashes = {});

enum class Stage : uint8_t { Jumps, Tree, Names };
std::string dumpStage(const lua::Chunk& chunk, Stage stage);

/// Compiles for the dialect of `model`, with debug data only if that has some.
lua::Chunk compileLike(const lua::Chunk& model, std::string_view source);

}  // namespace lupatch::decompiler
