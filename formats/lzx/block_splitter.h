#pragma once

#include "lzx/tokens.h"

namespace lupatch::lzx {

struct Block {
    size_t tokenCount = 0;
    SymbolCounts counts;
};

/// Divides `tokens` where new trees save more than they cost.
std::vector<Block> splitBlocks(TokenView tokens, uint32_t window);

}  // namespace lupatch::lzx
