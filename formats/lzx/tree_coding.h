// How a block header carries the code lengths of its trees.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "lzx/bit_reader.h"
#include "lzx/bit_writer.h"

namespace lupatch::lzx {

/// Replaces the previous block's `lengths` with the next ones in `bits`.
void readCodeLengths(BitReader& bits, std::span<uint8_t> lengths);

/// The change from one list of code lengths to the next, ready to be priced or written.
class CodeLengthChange {
public:
    CodeLengthChange(ByteView previous, ByteView next);

    size_t bitCount() const;
    void write(BitWriter& bits) const;

    static constexpr size_t kPretreeSymbols = 20;

private:
    struct Step {
        uint8_t symbol;
        uint8_t extraBits = 0;
        uint8_t extra = 0;
    };

    std::vector<Step> steps_;
    std::array<uint8_t, kPretreeSymbols> pretree_{};
};

}  // namespace lupatch::lzx
