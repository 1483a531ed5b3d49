// LZX in XMemCompress frames. docs/reference/formats.md describes the stream.
#pragma once

#include "base/bytes.h"

namespace lupatch::lzx {

constexpr uint32_t kSmallestWindow = 1U << 15;
constexpr uint32_t kLargestWindow = 1U << 21;

/// Decodes a stream of `plainSize` bytes, or only enough frames to give the first `wanted`. The result has at least
/// min(wanted, plainSize) bytes. Damage in the part that is read raises an Error.
Bytes decode(ByteView stream, uint32_t window, size_t plainSize, size_t wanted = SIZE_MAX);

enum class Level {
    Game,  ///< One verbatim block a frame: the form that is known to load in the game.
    Fast,
    Best,
};

Bytes encode(ByteView plain, uint32_t window, Level level);

}  // namespace lupatch::lzx
