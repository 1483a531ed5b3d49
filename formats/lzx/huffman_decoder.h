// Decodes canonical Huffman codes.
//
// The next few bits index a table that gives the symbol and its length. Longer codes are rare by construction, so
// they get no second table: their length is found by comparing with the first code of each length.
#pragma once

#include <array>
#include <string_view>

#include "base/error.h"
#include "lzx/bit_reader.h"
#include "lzx/format.h"

namespace lupatch::lzx {

/// A table entry is a symbol above its length, which fills the six bits that BitReader::skip looks at.
constexpr unsigned kEntryLengthBits = 6;

template <size_t MostSymbols, unsigned TableBits>
class HuffmanDecoder {
public:
    /// `lengths` are at most kLongestCode, and 0 for an unused symbol. Raises an Error unless the code is complete.
    void build(ByteView lengths, std::string_view name) {
        build(lengths, name, [](size_t) { return 0U; });
    }

    /// As above, but a symbol's entry also counts the `trailingBits(symbol)` that follow its code.
    template <class TrailingBits>
    void build(ByteView lengths, std::string_view name, TrailingBits trailingBits) {
        std::array<uint32_t, kLongestCode + 1> counts{};
        for (const uint8_t length : lengths) ++counts[length];
        for (unsigned length = 1; length <= kLongestCode; ++length) {
            firstCode_[length + 1] = firstCode_[length] + (counts[length] << (kLongestCode - length));
            firstRank_[length + 1] = firstRank_[length] + counts[length];
        }
        if (firstCode_.back() != kCodeSpace) {
            fail("the {} is {}", name, firstCode_.back() < kCodeSpace ? "incomplete" : "oversubscribed");
        }

        auto nextRank = firstRank_;
        for (size_t symbol = 0; symbol < lengths.size(); ++symbol) {
            const uint8_t length = lengths[symbol];
            if (length != 0)
                ranked_[nextRank[length]++] =
                    static_cast<uint16_t>(symbol << kEntryLengthBits | (length + trailingBits(symbol)));
        }
        uint16_t* next = table_.data();
        for (uint32_t rank = 0; rank < firstRank_[TableBits + 1]; ++rank) {
            const uint16_t entry = ranked_[rank];
            next = std::fill_n(next, size_t{1} << (TableBits - lengths[entry >> kEntryLengthBits]), entry);
        }
        std::fill(next, table_.data() + table_.size(), kLongCode);
    }

    /// The entry of the next symbol, which stays in `bits`. They must hold enough for the longest code.
    LUPATCH_LZX_INLINE uint32_t lookUp(const BitReader& bits) const {
        const uint32_t entry = table_[bits.peek(TableBits)];
        if (entry == kLongCode) [[unlikely]] {
            return findLongCode(bits.peek(kLongestCode));
        }
        return entry;
    }

    LUPATCH_LZX_INLINE uint32_t decode(BitReader& bits) const {
        const uint32_t entry = lookUp(bits);
        bits.skip(entry);
        return entry >> kEntryLengthBits;
    }

    /// Without a branch, decodes if `mask` is -1, and takes nothing and gives 0 if it is 0. All codes must fit the
    /// table.
    LUPATCH_LZX_INLINE uint32_t decodeIf(BitReader& bits, int8_t mask) const {
        const auto entry = static_cast<uint32_t>(table_[bits.peek(TableBits)] & mask);
        bits.skip(entry);
        return entry >> kEntryLengthBits;
    }

private:
    static constexpr uint16_t kLongCode = 0;
    static constexpr uint32_t kCodeSpace = 1U << kLongestCode;
    static_assert(MostSymbols << kEntryLengthBits <= UINT16_MAX);

    uint32_t findLongCode(uint32_t code) const {
        unsigned length = TableBits + 1;
        for (unsigned longer = TableBits + 2; longer <= kLongestCode; ++longer) length += code >= firstCode_[longer];
        return ranked_[firstRank_[length] + ((code - firstCode_[length]) >> (kLongestCode - length))];
    }

    std::array<uint16_t, size_t{1} << TableBits> table_{};
    std::array<uint16_t, MostSymbols> ranked_{};          ///< Entries in the order of their codes.
    std::array<uint32_t, kLongestCode + 2> firstCode_{};  ///< By length, padded to 16 bits.
    std::array<uint32_t, kLongestCode + 2> firstRank_{};
};

}  // namespace lupatch::lzx
