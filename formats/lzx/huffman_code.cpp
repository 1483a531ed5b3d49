// Huffman's algorithm with two queues: leaves sorted by count, and branches, which are made in order of weight. Only
// the number of leaves at each depth is kept. Leaves that are too deep are lifted to the limit, others are pushed down
// until the code is exactly complete again, and the depths are dealt out with the deepest to the rarest symbols.
#include "lzx/huffman_code.h"

#include "lzx/format.h"

namespace lupatch::lzx {
namespace {

using LeavesByDepth = std::array<uint32_t, kLongestCode + 1>;

/// A leaf is its count above its symbol, so that sorting plain numbers sorts by count and breaks ties the same way.
constexpr unsigned kLeafSymbolBits = 16;

std::vector<uint64_t> sortedLeaves(std::span<const uint32_t> counts) {
    std::vector<uint64_t> leaves;
    leaves.reserve(counts.size());
    for (size_t symbol = 0; symbol < counts.size(); ++symbol) {
        if (counts[symbol] != 0) leaves.push_back(uint64_t{counts[symbol]} << kLeafSymbolBits | symbol);
    }
    for (size_t symbol = 0; leaves.size() < 2; ++symbol) {
        if (counts[symbol] == 0) leaves.push_back(symbol);
    }
    std::sort(leaves.begin(), leaves.end());
    return leaves;
}

LeavesByDepth huffmanDepths(const std::vector<uint64_t>& leaves, unsigned longest) {
    struct Node {
        uint64_t weight = 0;
        size_t parent = 0;
        unsigned depth = 0;
    };
    std::vector<Node> nodes(2 * leaves.size() - 1);
    for (size_t i = 0; i < leaves.size(); ++i) nodes[i].weight = leaves[i] >> kLeafSymbolBits;

    size_t leaf = 0;
    size_t branch = leaves.size();
    for (size_t parent = leaves.size(); parent < nodes.size(); ++parent) {
        for (int side = 0; side < 2; ++side) {
            const bool takeLeaf =
                leaf < leaves.size() && (branch == parent || nodes[leaf].weight <= nodes[branch].weight);
            Node& child = nodes[takeLeaf ? leaf++ : branch++];
            child.parent = parent;
            nodes[parent].weight += child.weight;
        }
    }

    LeavesByDepth depths{};
    for (size_t i = nodes.size() - 1; i-- > 0;) {
        nodes[i].depth = nodes[nodes[i].parent].depth + 1;
        if (i < leaves.size()) ++depths[std::min(nodes[i].depth, longest)];
    }
    return depths;
}

void makeComplete(LeavesByDepth& depths, unsigned longest) {
    uint32_t space = 0;
    for (unsigned depth = 1; depth <= longest; ++depth) space += depths[depth] << (longest - depth);
    // Each round moves a leaf down a level and gives it one of the deepest as a sibling, which frees one code.
    for (; space > 1U << longest; --space) {
        unsigned depth = longest - 1;
        while (depths[depth] == 0) --depth;
        --depths[depth];
        depths[depth + 1] += 2;
        --depths[longest];
    }
}

}  // namespace

void chooseCodeLengths(std::span<const uint32_t> counts, unsigned longest, std::span<uint8_t> lengths) {
    const std::vector<uint64_t> leaves = sortedLeaves(counts);
    LeavesByDepth depths = huffmanDepths(leaves, longest);
    makeComplete(depths, longest);

    std::fill(lengths.begin(), lengths.end(), uint8_t{0});
    unsigned depth = longest;
    for (const uint64_t leaf : leaves) {
        while (depths[depth] == 0) --depth;
        --depths[depth];
        lengths[leaf % (1U << kLeafSymbolBits)] = static_cast<uint8_t>(depth);
    }
}

std::vector<Codeword> assignCodewords(ByteView lengths) {
    LeavesByDepth depths{};
    for (const uint8_t length : lengths) ++depths[length];
    std::array<uint32_t, kLongestCode + 1> next{};
    for (unsigned length = 1; length < kLongestCode; ++length) next[length + 1] = 2 * (next[length] + depths[length]);

    std::vector<Codeword> codewords(lengths.size());
    for (size_t symbol = 0; symbol < lengths.size(); ++symbol) {
        const uint8_t length = lengths[symbol];
        if (length != 0) codewords[symbol] = {static_cast<uint16_t>(next[length]++), length};
    }
    return codewords;
}

}  // namespace lupatch::lzx
