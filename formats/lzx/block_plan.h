// The trees and the type that suit a block, and what it then costs.
#pragma once

#include "lzx/tokens.h"
#include "lzx/tree_coding.h"

namespace lupatch::lzx {

struct CodeLengths {
    std::array<uint8_t, kMostMainSymbols> main{};
    std::array<uint8_t, kLengthSymbols> length{};
    std::array<uint8_t, kAlignedSymbols> aligned{};
};

struct BlockPlan {
    BlockType type = BlockType::Verbatim;
    CodeLengths lengths;  ///< Those in force after the block.
    size_t plainSize = 0;
    size_t bitCount = 0;  ///< With the header.
};

enum class BlockChoice { VerbatimOnly, Smallest };

BlockPlan planBlock(const SymbolCounts& counts, const CodeLengths& previous, uint32_t window, BlockChoice choice);

/// The three lists in a block header: literals, match symbols and the length tree.
std::array<CodeLengthChange, 3> treeChanges(const CodeLengths& previous, const CodeLengths& next, uint32_t window);

}  // namespace lupatch::lzx
