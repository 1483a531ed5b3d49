// Eight bytes at a time, for the inner loops. Callers answer for the bounds.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

// Inner loops keep their bit buffer in registers only if no call takes its address.
#ifdef _MSC_VER
#define LUPATCH_LZX_INLINE __forceinline
#else
#define LUPATCH_LZX_INLINE inline __attribute__((always_inline))
#endif

namespace lupatch::lzx {

inline uint64_t loadLittle64(const uint8_t* at) {
    uint64_t value = 0;
    if constexpr (std::endian::native == std::endian::little) {
        std::memcpy(&value, at, sizeof value);
    } else {
        for (unsigned i = 0; i < sizeof value; ++i) value |= uint64_t{at[i]} << (8 * i);
    }
    return value;
}

inline void storeLittle64(uint8_t* at, uint64_t value) {
    if constexpr (std::endian::native == std::endian::little) {
        std::memcpy(at, &value, sizeof value);
    } else {
        for (unsigned i = 0; i < sizeof value; ++i) at[i] = static_cast<uint8_t>(value >> (8 * i));
    }
}

/// Reverses four 16-bit words, which turns their order in memory into the order of their bits, and back.
inline uint64_t reverseWords(uint64_t words) {
    constexpr uint64_t kEvenWords = 0x0000FFFF0000FFFF;
    return (std::rotl(words, 16) & kEvenWords) | (std::rotr(words, 16) & ~kEvenWords);
}

}  // namespace lupatch::lzx
