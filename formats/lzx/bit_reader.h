// Reads one frame as 16-bit little-endian words, each from its top bit.
//
// A refill tops a 64-bit buffer up with one load and one bounds check. Near the end it looks ahead into bits that do
// not exist, as a table lookup must; using one of them is an Error at the next refill, or when the frame is closed.
#pragma once

#include <algorithm>

#include "base/bytes.h"
#include "base/error.h"
#include "lzx/words.h"

namespace lupatch::lzx {

class BitReader {
public:
    /// Bits that can be taken after a refill: the buffer, less the word that may not fit. All 64 can be seen.
    static constexpr unsigned kRefilledBits = 48;

    explicit BitReader(ByteView bytes) : next_(bytes.data()), end_(bytes.data() + bytes.size()) {}

    LUPATCH_LZX_INLINE void refill() {
        count_ &= kCountMask;
        const size_t step = (count_ ^ kCountMask) / 16 * 2;
        if (end_ - next_ >= 8) [[likely]] {
            buffer_ |= reverseWords(loadLittle64(next_)) >> count_;
            next_ += step;
        } else {
            checkNotOverrun();
            const size_t left = static_cast<size_t>(end_ - next_) / 2 * 2;
            buffer_ |= reverseWords(loadTail(next_, left)) >> count_;
            next_ += std::min(step, left);
            missing_ += 8 * (step - std::min(step, left));
        }
        count_ |= kRefilledBits;
    }

    /// The next 1 to 32 bits, left in place.
    LUPATCH_LZX_INLINE uint32_t peek(unsigned count) const { return static_cast<uint32_t>(buffer_ >> (64 - count)); }

    /// Only the low six bits of `count` matter, so that a table entry can be passed as it is.
    LUPATCH_LZX_INLINE void skip(unsigned count) {
        buffer_ <<= count & kCountMask;
        count_ -= count;
    }

    /// Takes 0 to 32 bits that an earlier refill has provided.
    LUPATCH_LZX_INLINE uint32_t take(unsigned count) {
        const auto value = static_cast<uint32_t>(buffer_ >> 1 >> (63 - count));
        skip(count);
        return value;
    }

    /// Skips, and gives the last bits skipped at the bottom of a value whose other bits the caller masks away.
    LUPATCH_LZX_INLINE uint32_t takeUnmasked(unsigned count) {
        const auto value = static_cast<uint32_t>(std::rotl(buffer_, static_cast<int>(count & kCountMask)));
        skip(count);
        return value;
    }

    uint32_t read(unsigned count) {
        refill();
        const uint32_t value = take(count);
        checkNotOverrun();
        return value;
    }

    LUPATCH_LZX_INLINE void checkNotOverrun() const {
        if (missing_ > (count_ & kCountMask)) cutShort();
    }

    /// The bytes after the last word of which any bit was taken.
    ByteView rest() const {
        checkNotOverrun();
        return {next_ - ((count_ & kCountMask) - missing_) / 16 * 2, end_};
    }

    /// Drops the rest of the current word, and takes whole bytes.
    ByteView takeBytes(size_t count) {
        const ByteView bytes = rest();
        if (count > bytes.size()) cutShort();
        *this = BitReader(bytes.subspan(count));
        return bytes.first(count);
    }

private:
    static constexpr unsigned kCountMask = 63;

    [[noreturn]] static void cutShort() { fail("it is cut short: the stored bytes end before the plain bytes do"); }

    static uint64_t loadTail(const uint8_t* at, size_t size) {
        uint64_t value = 0;
        for (size_t i = 0; i < size; ++i) value |= uint64_t{at[i]} << (8 * i);
        return value;
    }

    const uint8_t* next_;
    const uint8_t* end_;
    uint64_t buffer_ = 0;  ///< The next bit is the top one.
    unsigned count_ = 0;   ///< Bits in the buffer, in the low six bits.
    size_t missing_ = 0;   ///< How many of those lie past the end.
};

}  // namespace lupatch::lzx
