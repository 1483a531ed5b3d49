// Builds the canonical Huffman codes that the encoder writes with.
#pragma once

#include <span>
#include <vector>

#include "base/bytes.h"
#include "lzx/bit_writer.h"

namespace lupatch::lzx {

/// Fills `lengths` with a complete code of two symbols or more, none longer than `longest`, that covers every symbol
/// with a count.
void chooseCodeLengths(std::span<const uint32_t> counts, unsigned longest, std::span<uint8_t> lengths);

std::vector<Codeword> assignCodewords(ByteView lengths);

}  // namespace lupatch::lzx
