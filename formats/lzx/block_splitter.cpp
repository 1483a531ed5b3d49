// The tokens are cut into small blocks, and the two neighbours that gain most from sharing their trees are merged
// until no pair gains anything.
#include "lzx/block_splitter.h"

#include <list>

#include "lzx/block_plan.h"

namespace lupatch::lzx {
namespace {

/// Fewer tokens than this seldom repay a header, which takes 100 bytes or more.
constexpr size_t kTokensPerPiece = 1024;

struct BlockCandidate {
    Block block;
    int64_t bits = 0;
    int64_t mergeGain = 0;  ///< From merging with the next one.
};

Block mergedBlock(Block first, const Block& second) {
    first.tokenCount += second.tokenCount;
    first.counts.add(second.counts);
    return first;
}

}  // namespace

std::vector<Block> splitBlocks(TokenView tokens, uint32_t window) {
    const auto bitsOf = [&](const Block& block) {
        return static_cast<int64_t>(planBlock(block.counts, {}, window, BlockChoice::Smallest).bitCount);
    };
    std::list<BlockCandidate> candidates;
    const auto weighMerge = [&](auto first) {
        const auto second = std::next(first);
        first->mergeGain = second == candidates.end()
                               ? -1
                               : first->bits + second->bits - bitsOf(mergedBlock(first->block, second->block));
    };

    for (size_t at = 0; at < tokens.size(); at += kTokensPerPiece) {
        const TokenView piece = tokens.subspan(at, std::min(kTokensPerPiece, tokens.size() - at));
        const Block block{piece.size(), SymbolCounts(piece)};
        candidates.push_back({block, bitsOf(block)});
    }
    for (auto each = candidates.begin(); each != candidates.end(); ++each) weighMerge(each);

    while (candidates.size() > 1) {
        const auto best = std::max_element(candidates.begin(), candidates.end(),
                                           [](const auto& a, const auto& b) { return a.mergeGain < b.mergeGain; });
        if (best->mergeGain < 0) break;
        const auto next = std::next(best);
        best->block = mergedBlock(best->block, next->block);
        best->bits += next->bits - best->mergeGain;
        candidates.erase(next);
        weighMerge(best);
        if (best != candidates.begin()) weighMerge(std::prev(best));
    }

    std::vector<Block> blocks;
    blocks.reserve(candidates.size());
    for (const BlockCandidate& candidate : candidates) blocks.push_back(candidate.block);
    return blocks;
}

}  // namespace lupatch::lzx
