// What the match finders and parsers share.
#pragma once

#include "lzx/format.h"
#include "lzx/words.h"

namespace lupatch::lzx {

/// How many bytes are equal at `here` and `earlier`, up to `limit`. The first `known` are taken to be.
LUPATCH_LZX_INLINE uint32_t commonLength(const uint8_t* here, const uint8_t* earlier, uint32_t limit,
                                         uint32_t known = 0) {
    uint32_t length = known;
    for (; length + 8 <= limit; length += 8) {
        const uint64_t difference = loadLittle64(here + length) ^ loadLittle64(earlier + length);
        if (difference != 0) return length + static_cast<uint32_t>(std::countr_zero(difference)) / 8;
    }
    while (length < limit && here[length] == earlier[length]) ++length;
    return length;
}

/// Match finders keep positions in 32 bits. The upper half is left free, so that kNowhere is outside every window.
constexpr size_t kLargestInput = size_t{1} << 31;
constexpr uint32_t kNowhere = 3U << 30;

/// Hashing loads this many bytes, so the last few positions of the input are not searched.
constexpr size_t kHashLoadSize = 8;

/// A hash of `bits` bits of the first `count` bytes.
LUPATCH_LZX_INLINE uint32_t hashBytes(const uint8_t* at, unsigned count, unsigned bits) {
    constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;  // spreads every input bit into the top ones
    return static_cast<uint32_t>((loadLittle64(at) << (64 - 8 * count)) * kGoldenRatio >> (64 - bits));
}

/// The longest match allowed at `position` by tokens that must stop at `end`.
inline uint32_t lengthLimit(size_t position, size_t end) {
    return static_cast<uint32_t>(std::min<size_t>(end - position, kLongestMatch));
}

}  // namespace lupatch::lzx
