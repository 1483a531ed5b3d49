#pragma once

#include "lzx/bit_reader.h"
#include "lzx/format.h"
#include "lzx/huffman_decoder.h"

namespace lupatch::lzx {

/// The decoder's inner loop: the literals and matches of a verbatim or aligned block.
class TokenDecoder {
public:
    /// Takes a block's code lengths. `aligned` is empty for a verbatim block.
    void setTrees(ByteView main, ByteView length, ByteView aligned);

    /// Fills `plain[from, to)`, which lies in one frame and one block. kCopySlack more bytes must be writable.
    void decode(BitReader& bits, RecentOffsets& recent, uint8_t* plain, size_t from, size_t to) const;

private:
    template <bool BranchOnLiterals>
    void decodeLoop(BitReader& source, RecentOffsets& recent, uint8_t* plain, size_t from, size_t to) const;

    // The tables are wide enough to make longer codes rare, and together stay well inside a 32 KiB data cache.
    HuffmanDecoder<kMostMainSymbols, 12> main_;
    HuffmanDecoder<kLengthSymbols, 10> length_;
    HuffmanDecoder<kAlignedSymbols, kLongestAlignedCode> aligned_;
    bool hasLength_ = false;
    bool hasAligned_ = false;
    bool mostlyLiterals_ = false;
};

}  // namespace lupatch::lzx
