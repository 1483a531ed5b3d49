// What the parsers expect each symbol to cost, learned from tokens that were chosen before.
#pragma once

#include "lzx/block_plan.h"
#include "lzx/tokens.h"

namespace lupatch::lzx {

/// Prices are in 64ths of a bit. Whole code lengths would hide the small differences that steer the next pass.
constexpr uint32_t kBitPrice = 64;

class Prices {
public:
    /// A guess, for when nothing has been parsed yet.
    Prices();
    Prices(const SymbolCounts& counts, BlockChoice choice);

    uint32_t literal(uint8_t byte) const { return main_[byte]; }

    /// The main symbol and any length symbol. The rest of a match is `offset`.
    uint32_t length(uint32_t slot, uint32_t length) const {
        return main_[matchSymbolOf(slot, length)] + length_[length];
    }

    uint32_t offset(uint32_t slot, uint32_t offsetCode) const {
        const uint32_t extra = extraBitsOf(slot) * kBitPrice;
        if (offsetCode < kFirstAlignedCode) return extra;
        return extra - kAlignedBits * kBitPrice + aligned_[offsetCode % kAlignedSymbols];
    }

    uint32_t match(uint32_t matchLength, uint32_t offsetCode) const {
        const uint32_t slot = slotOf(offsetCode);
        return length(slot, matchLength) + offset(slot, offsetCode);
    }

private:
    std::array<uint32_t, kMostMainSymbols> main_{};
    std::array<uint32_t, kLongestMatch + 1> length_{};  ///< By match length, and 0 where the main symbol holds it.
    std::array<uint32_t, kAlignedSymbols> aligned_{};
};

}  // namespace lupatch::lzx
