// A block is priced exactly as verbatim, as aligned and as uncompressed, from its symbol counts alone.
#include "lzx/block_plan.h"

#include <numeric>

#include "lzx/huffman_code.h"

namespace lupatch::lzx {
namespace {

constexpr size_t kBlockHeaderBits = kBlockTypeBits + kBlockSizeBits;
/// A word of padding at most, and the recent offsets.
constexpr size_t kUncompressedHeaderBits = kBlockHeaderBits + 16 + kRecentOffsets * 32;

size_t codedBits(std::span<const uint32_t> counts, ByteView lengths) {
    size_t total = 0;
    for (size_t symbol = 0; symbol < counts.size(); ++symbol) total += size_t{counts[symbol]} * lengths[symbol];
    return total;
}

size_t offsetBits(const SymbolCounts& counts) {
    size_t total = 0;
    for (uint32_t symbol = kLiterals; symbol < kMostMainSymbols; ++symbol) {
        total += size_t{counts.main[symbol]} * extraBitsOf((symbol - kLiterals) / kLengthHeaders);
    }
    return total;
}

}  // namespace

BlockPlan planBlock(const SymbolCounts& counts, const CodeLengths& previous, uint32_t window, BlockChoice choice) {
    BlockPlan plan{.plainSize = counts.plainSize};
    CodeLengths& lengths = plan.lengths;
    chooseCodeLengths(counts.main, kLongestCode, lengths.main);
    if (counts.length != decltype(counts.length){}) chooseCodeLengths(counts.length, kLongestCode, lengths.length);
    plan.bitCount = kBlockHeaderBits + codedBits(counts.main, lengths.main) + codedBits(counts.length, lengths.length) +
                    offsetBits(counts);
    for (const CodeLengthChange& change : treeChanges(previous, lengths, window)) plan.bitCount += change.bitCount();
    if (choice == BlockChoice::VerbatimOnly) return plan;

    chooseCodeLengths(counts.aligned, kLongestAlignedCode, lengths.aligned);
    const size_t withTree = kAlignedSymbols * kAlignedLengthBits + codedBits(counts.aligned, lengths.aligned);
    const size_t withoutTree = kAlignedBits * std::accumulate(counts.aligned.begin(), counts.aligned.end(), size_t{0});
    if (withTree < withoutTree) {
        plan.type = BlockType::Aligned;
        plan.bitCount -= withoutTree - withTree;
    }

    // Decoders disagree about what follows an odd uncompressed block, so there is never one.
    const size_t uncompressedBits = kUncompressedHeaderBits + 8 * counts.plainSize;
    if (counts.plainSize % 2 == 0 && uncompressedBits < plan.bitCount) {
        return {BlockType::Uncompressed, previous, counts.plainSize, uncompressedBits};
    }
    return plan;
}

std::array<CodeLengthChange, 3> treeChanges(const CodeLengths& previous, const CodeLengths& next, uint32_t window) {
    const ByteView before(previous.main.data(), mainSymbolsOf(window));
    const ByteView after(next.main.data(), mainSymbolsOf(window));
    return {CodeLengthChange(before.first(kLiterals), after.first(kLiterals)),
            CodeLengthChange(before.subspan(kLiterals), after.subspan(kLiterals)),
            CodeLengthChange(previous.length, next.length)};
}

}  // namespace lupatch::lzx
