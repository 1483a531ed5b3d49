// Positions whose first three bytes hash alike form a binary search tree, ordered by the bytes that follow, with
// newer positions above older ones. A new position becomes the root: the walk down splits the old tree into what is
// smaller and what is greater, and on the way meets the nearest match of every length. Matches of two bytes come from
// a plain table of where each pair was last seen.
#include "lzx/match_trees.h"

namespace lupatch::lzx {
namespace {

constexpr unsigned kTreeHashedBytes = 3;
constexpr unsigned kTreeHashBits = 16;  // a collision only makes a tree a level deeper
/// Bounds the work on input that makes trees into lists. Deeper nodes are dropped.
constexpr int kDeepestWalk = 48;

}  // namespace

MatchTrees::MatchTrees(ByteView plain, uint32_t window)
    : plain_(plain),
      farthest_(farthestOffsetOf(window)),
      lastPairs_(size_t{1} << 16, kNowhere),
      roots_(size_t{1} << kTreeHashBits, kNowhere),
      children_(std::bit_ceil(std::min<size_t>(window, plain.size()))) {}

void MatchTrees::search(size_t from, size_t to) {
    from_ = from;
    matches_.clear();
    starts_.assign(1, 0);
    for (size_t position = from; position < to; ++position) {
        if (position + kHashLoadSize <= plain_.size()) {
            searchPair(static_cast<uint32_t>(position));
            searchTree(static_cast<uint32_t>(position));
        }
        starts_.push_back(static_cast<uint32_t>(matches_.size()));
    }
}

void MatchTrees::searchPair(uint32_t position) {
    const uint32_t offset =
        position - std::exchange(lastPairs_[plain_[position] << 8 | plain_[position + 1]], position);
    // If a third byte matches too, the tree has it.
    if (offset <= farthest_ && plain_[position + 2] != plain_[position + 2 - offset]) {
        matches_.push_back(Token::match(kShortestMatch, offset + kOffsetBias));
    }
}

void MatchTrees::searchTree(uint32_t position) {
    const uint8_t* const here = &plain_[position];
    const uint32_t limit = lengthLimit(position, plain_.size());
    const size_t mask = children_.size() - 1;

    // For each side: where its next node is to hang, and how many bytes its last node shared with this position.
    uint32_t* smaller = &children_[position & mask][0];
    uint32_t* greater = &children_[position & mask][1];
    uint32_t smallerShared = 0;
    uint32_t greaterShared = 0;
    uint32_t longest = kShortestMatch;

    uint32_t node = std::exchange(roots_[hashBytes(here, kTreeHashedBytes, kTreeHashBits)], position);
    for (int depth = 0; depth < kDeepestWalk && position - node <= farthest_; ++depth) {
        const uint8_t* const there = &plain_[node];
        std::array<uint32_t, 2>& children = children_[node & mask];
        const uint32_t length = commonLength(here, there, limit, std::min(smallerShared, greaterShared));
        if (length > longest) {
            longest = length;
            matches_.push_back(Token::match(length, position - node + kOffsetBias));
        }
        if (length == limit) {  // no later search could tell the two apart, so the new one takes the old one's place
            *smaller = children[0];
            *greater = children[1];
            return;
        }
        if (there[length] < here[length]) {
            *std::exchange(smaller, &children[1]) = node;
            smallerShared = length;
            node = *smaller;
        } else {
            *std::exchange(greater, &children[0]) = node;
            greaterShared = length;
            node = *greater;
        }
    }
    *smaller = kNowhere;
    *greater = kNowhere;
}

}  // namespace lupatch::lzx
