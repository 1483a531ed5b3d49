// The thorough match finder.
#pragma once

#include <vector>

#include "base/bytes.h"
#include "lzx/matching.h"
#include "lzx/tokens.h"

namespace lupatch::lzx {

class MatchTrees {
public:
    MatchTrees(ByteView plain, uint32_t window);

    /// Finds the matches of every position in `[from, to)`, and forgets those of the range before, which it follows.
    void search(size_t from, size_t to);

    /// By rising length, each at the nearest offset that was found for it. They may cross the end of a frame.
    TokenView at(size_t position) const {
        return {matches_.data() + starts_[position - from_], matches_.data() + starts_[position - from_ + 1]};
    }

private:
    void searchPair(uint32_t position);
    void searchTree(uint32_t position);

    ByteView plain_;
    uint32_t farthest_;
    std::vector<uint32_t> lastPairs_;
    std::vector<uint32_t> roots_;
    std::vector<std::array<uint32_t, 2>> children_;  ///< The smaller and the greater, by position in the window.

    size_t from_ = 0;
    Tokens matches_;
    std::vector<uint32_t> starts_;
};

}  // namespace lupatch::lzx
