// The quick match finder: each position links to the previous one whose first bytes hash alike.
#pragma once

#include <vector>

#include "base/bytes.h"
#include "lzx/matching.h"

namespace lupatch::lzx {

class HashChains {
public:
    /// Shorter matches seldom repay a new offset, and they would crowd the chains.
    static constexpr uint32_t kHashedBytes = 4;

    HashChains(ByteView plain, uint32_t window)
        : plain_(plain),
          farthest_(farthestOffsetOf(window)),
          links_(std::bit_ceil(std::min<size_t>(window, plain.size()))),
          hashBits_(std::clamp(static_cast<unsigned>(std::bit_width(links_.size())), kFewestHashBits, kMostHashBits)),
          heads_(size_t{1} << hashBits_, kNowhere) {}

    /// Positions must be inserted in rising order. Returns the previous head of the chain.
    LUPATCH_LZX_INLINE uint32_t insert(size_t position) {
        if (position + kHashLoadSize > plain_.size()) return kNowhere;
        uint32_t& head = heads_[hashBytes(&plain_[position], kHashedBytes, hashBits_)];
        return links_[position & (links_.size() - 1)] = std::exchange(head, static_cast<uint32_t>(position));
    }

    /// Inserts `position`, tries `depth` earlier ones, and calls `found(length, offset)` for each match that is longer
    /// than `beaten` and than those before it.
    template <class Found>
    LUPATCH_LZX_INLINE void search(size_t position, uint32_t beaten, uint32_t limit, unsigned depth, Found found) {
        const uint8_t* const here = &plain_[position];
        for (uint32_t earlier = insert(position); depth > 0 && beaten < limit; --depth) {
            const uint32_t offset = static_cast<uint32_t>(position) - earlier;
            if (offset > farthest_) return;
            const uint8_t* const there = here - offset;
            if (there[beaten] == here[beaten]) {
                const uint32_t length = commonLength(here, there, limit);
                if (length > beaten) found(beaten = length, offset);
            }
            earlier = links_[earlier & (links_.size() - 1)];
        }
    }

private:
    // About two heads a position, while they still fit a second-level cache.
    static constexpr unsigned kFewestHashBits = 8;
    static constexpr unsigned kMostHashBits = 17;

    ByteView plain_;
    uint32_t farthest_;
    std::vector<uint32_t> links_;
    unsigned hashBits_;
    std::vector<uint32_t> heads_;
};

}  // namespace lupatch::lzx
