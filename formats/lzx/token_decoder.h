// The decoder's inner loop: the literals and matches of a verbatim or aligned block.
#pragma once

#include "lzx/bit_reader.h"
#include "lzx/format.h"
#include "lzx/huffman_decoder.h"

namespace lupatch::lzx {

/// Tables are wide enough to make longer codes rare, and together stay well inside a 32 KiB data cache.
struct DecodingTrees {
    HuffmanDecoder<kMostMainSymbols, 12> main;
    HuffmanDecoder<kLengthSymbols, 10> length;
    HuffmanDecoder<kAlignedSymbols, (1U << kAlignedLengthBits) - 1> aligned;
    bool hasLength = false;
    bool hasAligned = false;
};

/// Matches are copied in whole chunks, which may write this far past their end.
constexpr size_t kCopySlack = 32;

/// Fills `plain[from, to)`, which lies in one frame and one block. kCopySlack more bytes must be writable.
void decodeTokens(BitReader& bits, const DecodingTrees& trees, RecentOffsets& recent, uint8_t* plain, size_t from,
                  size_t to);

}  // namespace lupatch::lzx
