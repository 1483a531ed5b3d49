// The output is its own window, so a match is a plain copy from earlier in it, made in 16-byte chunks.
#include "lzx/token_decoder.h"

#include <cstring>

namespace lupatch::lzx {
namespace {

constexpr size_t kCopyChunk = 16;  // one vector register on every 64-bit processor

struct SlotLayout {
    uint32_t firstOffset;
    uint32_t extraBits;
};

constexpr auto kSlotLayouts = [] {
    std::array<SlotLayout, kMostSlots> layouts{};
    for (uint32_t slot = kRecentOffsets; slot < kMostSlots; ++slot) {
        layouts[slot] = {firstCodeOf(slot) - kOffsetBias, extraBitsOf(slot)};
    }
    return layouts;
}();

LUPATCH_LZX_INLINE void copyMatch(uint8_t* to, size_t offset, size_t length) {
    const uint8_t* from = to - offset;
    if (offset >= kCopyChunk) {
        for (size_t done = 0; done < length; done += kCopyChunk) std::memcpy(to + done, from + done, kCopyChunk);
    } else {
        for (size_t done = 0; done < length; ++done) to[done] = from[done];
    }
}

[[noreturn]] void rejectMatch(BitReader bits, size_t position, size_t offset, size_t length) {
    bits.checkNotOverrun();
    if (offset > position) fail("a match at byte {} reaches {} bytes back, before the start", position, offset);
    fail("a match of {} bytes at byte {} crosses the end of its frame or block", length, position);
}

}  // namespace

void decodeTokens(BitReader& source, const DecodingTrees& trees, RecentOffsets& recent, uint8_t* plain, size_t from,
                  size_t to) {
    BitReader bits = source;
    for (size_t at = from; at < to;) {
        bits.refill();
        const uint32_t symbol = trees.main.decode(bits);
        if (symbol < kLiterals) {
            plain[at++] = static_cast<uint8_t>(symbol);
            continue;
        }
        size_t length = symbol % kLengthHeaders + kShortestMatch;
        if (length == kShortestLongMatch) {
            if (!trees.hasLength) fail("a match needs the length tree, which is empty");
            length += trees.length.decode(bits);
            bits.refill();
        }
        const uint32_t slot = (symbol - kLiterals) / kLengthHeaders;
        const SlotLayout layout = kSlotLayouts[slot];
        if (slot < kRecentOffsets) {
            recent.use(slot);
        } else if (trees.hasAligned && layout.extraBits >= kAlignedBits) {
            const uint32_t high = bits.take(layout.extraBits - kAlignedBits) << kAlignedBits;
            recent.use(layout.firstOffset + kOffsetBias + high + trees.aligned.decode(bits));
        } else {
            recent.use(layout.firstOffset + kOffsetBias + bits.take(layout.extraBits));
        }
        const size_t offset = recent.offsets[0];
        if (offset > at || length > to - at) rejectMatch(bits, at, offset, length);
        copyMatch(plain + at, offset, length);
        at += length;
    }
    source = bits;
}

}  // namespace lupatch::lzx
