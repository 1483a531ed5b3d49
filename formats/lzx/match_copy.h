// Copies matches in wide chunks. The output is its own window, so the source is just earlier in the same buffer.
#pragma once

#include <array>
#include <cstddef>
#include <cstring>

#include "lzx/words.h"

namespace lupatch::lzx {

constexpr size_t kCopyChunk = 16;  // one vector register on every 64-bit processor
/// A copy goes in steps of up to two chunks, and may write this far past its end.
constexpr size_t kCopySlack = 2 * kCopyChunk;

/// How to fill a 64-bit word with a pattern of 1 to 8 bytes.
struct Period {
    uint64_t mask = 0;
    uint64_t repeater = 0;  ///< Multiplying by it puts copies side by side.
    size_t stride = 0;      ///< The whole copies in a word, in bytes.
};

inline constexpr auto kPeriods = [] {
    std::array<Period, 9> periods{};
    for (size_t size = 1; size < periods.size(); ++size) {
        periods[size] = {UINT64_MAX >> (64 - 8 * size), 0, 8 / size * size};
        for (size_t at = 0; at < 8; at += size) periods[size].repeater |= uint64_t{1} << (8 * at);
    }
    return periods;
}();

LUPATCH_LZX_INLINE void copyMatch(uint8_t* to, size_t offset, size_t length) {
    const uint8_t* from = to - offset;
    const uint8_t* const end = to + length;
    if (offset < kPeriods.size()) {
        // Loading what was only just stored would stall, so the pattern is kept in a register.
        const Period period = kPeriods[offset];
        const uint64_t pattern = (loadLittle64(from) & period.mask) * period.repeater;
        while (to < end) {
            for (size_t i = 0; i < kCopySlack / 8; ++i, to += period.stride) storeLittle64(to, pattern);
        }
    } else if (offset < kCopyChunk) {
        for (; to < end; to += 8, from += 8) std::memcpy(to, from, 8);
    } else {
        for (; to < end; to += kCopySlack, from += kCopySlack) {
            std::memcpy(to, from, kCopyChunk);
            std::memcpy(to + kCopyChunk, from + kCopyChunk, kCopyChunk);
        }
    }
}

}  // namespace lupatch::lzx
