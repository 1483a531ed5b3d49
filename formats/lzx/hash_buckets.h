// The quick match finder: for each hash of three bytes, the last few positions that had it. Unlike the links of a hash
// chain, the candidates in a bucket can all be fetched at once, which matters when the window outgrows the cache.
#pragma once

#include <vector>

#include "base/bytes.h"
#include "lzx/matching.h"

namespace lupatch::lzx {

class HashBuckets {
public:
    /// Shorter matches seldom repay a new offset, and they would crowd the buckets.
    static constexpr uint32_t kHashedBytes = 3;

    HashBuckets(ByteView plain, uint32_t window)
        : plain_(plain),
          farthest_(farthestOffsetOf(window)),
          hashBits_(hashBitsFor(std::min<size_t>(window, plain.size()))),
          buckets_(size_t{1} << hashBits_) {}

    /// Positions must be inserted in rising order.
    LUPATCH_LZX_INLINE void insert(size_t position) {
        if (!canHash(position)) return;
        Bucket& bucket = bucketOf(position);
        const Bucket before = bucket;
        std::memcpy(&bucket.positions[1], before.positions.data(), (kWays - 1) * sizeof(uint32_t));
        bucket.positions[0] = static_cast<uint32_t>(position);
    }

    /// Calls `found(length, offset)`, nearest first, for each match that is longer than `beaten` and those before it.
    template <class Found>
    LUPATCH_LZX_INLINE void search(size_t position, uint32_t beaten, uint32_t limit, Found found) {
        if (!canHash(position)) return;
        const uint8_t* const here = &plain_[position];
        for (const uint32_t earlier : bucketOf(position).positions) {
            const uint32_t offset = static_cast<uint32_t>(position) - earlier;
            if (offset > farthest_ || beaten >= limit) return;
            const uint8_t* const there = here - offset;
            if (there[beaten] != here[beaten]) continue;
            const uint32_t length = commonLength(here, there, limit);
            if (length <= beaten) continue;
            beaten = length;
            found(length, offset);
        }
    }

private:
    static constexpr size_t kWays = 8;  // half a cache line; more gains about 1% in size

    struct alignas(kWays * sizeof(uint32_t)) Bucket {
        Bucket() { positions.fill(kNowhere); }
        std::array<uint32_t, kWays> positions;
    };

    /// One place for each position in reach, rounded up to a power of two.
    static unsigned hashBitsFor(size_t reach) {
        return static_cast<unsigned>(std::bit_width(std::max<size_t>(reach / kWays, 2) - 1));
    }

    bool canHash(size_t position) const { return position + kHashLoadSize <= plain_.size(); }
    Bucket& bucketOf(size_t position) { return buckets_[hashBytes(&plain_[position], kHashedBytes, hashBits_)]; }

    ByteView plain_;
    uint32_t farthest_;
    unsigned hashBits_;
    std::vector<Bucket> buckets_;
};

}  // namespace lupatch::lzx
