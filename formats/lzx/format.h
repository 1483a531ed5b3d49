// The numbers that define LZX, shared by the decoder and the encoder.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace lupatch::lzx {

/// Plain bytes in every frame but the last.
constexpr size_t kFrameSize = 32768;
/// Cabinet decoders size their input buffer for a frame that grew by 6 KiB.
constexpr size_t kLargestStoredFrame = kFrameSize + 6144;

enum class BlockType : uint32_t { Verbatim = 1, Aligned = 2, Uncompressed = 3 };
constexpr unsigned kBlockTypeBits = 3;
constexpr unsigned kBlockSizeBits = 24;

// A main symbol is a literal, or an offset slot with one of eight length headers. The first seven headers are the
// lengths 2 to 8, and the last says that a symbol of the length tree follows.
constexpr uint32_t kLiterals = 256;
constexpr uint32_t kLengthHeaders = 8;
constexpr uint32_t kShortestMatch = 2;
constexpr uint32_t kLongestMatch = 257;
constexpr uint32_t kShortestLongMatch = kShortestMatch + kLengthHeaders - 1;
constexpr uint32_t kLengthSymbols = kLongestMatch - kShortestLongMatch + 1;
constexpr uint32_t kMostSlots = 50;  // those of the 2 MiB window
constexpr uint32_t kMostMainSymbols = kLiterals + kMostSlots * kLengthHeaders;
constexpr unsigned kLongestCode = 16;

// An aligned block codes the low three bits of an offset with a tree of their own, whose lengths take 3 bits each.
constexpr unsigned kAlignedBits = 3;
constexpr uint32_t kAlignedSymbols = 1U << kAlignedBits;
constexpr unsigned kAlignedLengthBits = 3;
constexpr unsigned kLongestAlignedCode = (1U << kAlignedLengthBits) - 1;

// An offset code is 0, 1 or 2 for a recent offset, and any other offset plus 2. It is sent as a slot and extra bits.
constexpr uint32_t kRecentOffsets = 3;
constexpr uint32_t kOffsetBias = kRecentOffsets - 1;
constexpr unsigned kMostExtraBits = 17;

/// Slots double in width every second slot, until they are 2^17 wide.
constexpr unsigned extraBitsOf(uint32_t slot) {
    return std::min(std::max(slot / 2, 1U) - 1, kMostExtraBits);
}

constexpr uint32_t slotOf(uint32_t offsetCode) {
    const unsigned extraBits = std::min(static_cast<unsigned>(std::bit_width(offsetCode | 2U)) - 2, kMostExtraBits);
    return 2 * extraBits + (offsetCode >> extraBits);
}

constexpr uint32_t firstCodeOf(uint32_t slot) {
    return (slot - 2 * extraBitsOf(slot)) << extraBitsOf(slot);
}

/// The first offset code with enough extra bits to use the aligned tree.
constexpr uint32_t kFirstAlignedCode = 2U << kAlignedBits;

constexpr uint32_t mainSymbolsOf(uint32_t window) {
    return kLiterals + slotOf(window) * kLengthHeaders;
}

/// The last offset code of a window is window - 1.
constexpr uint32_t farthestOffsetOf(uint32_t window) {
    return window - 1 - kOffsetBias;
}

/// The three offsets that a match can name without spelling them out.
struct RecentOffsets {
    std::array<uint32_t, kRecentOffsets> offsets{1, 1, 1};

    /// Moves the offset that `offsetCode` stands for to the front.
    void use(uint32_t offsetCode) {
        if (offsetCode < kRecentOffsets) {
            std::swap(offsets[0], offsets[offsetCode]);
        } else {
            offsets = {offsetCode - kOffsetBias, offsets[0], offsets[1]};
        }
    }

    bool operator==(const RecentOffsets&) const = default;
};

}  // namespace lupatch::lzx
