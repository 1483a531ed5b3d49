#pragma once

#include "lzx/hash_buckets.h"
#include "lzx/prices.h"

namespace lupatch::lzx {

/// The quick parser, which decides as it goes.
class LazyParser {
public:
    LazyParser(ByteView plain, uint32_t window) : plain_(plain), buckets_(plain, window) {}

    /// Replaces `tokens` with those of the frame `[from, to)`. Frames must come in order.
    void parse(size_t from, size_t to, const Prices& prices, Tokens& tokens);

    const RecentOffsets& recent() const { return recent_; }

private:
    struct Choice;

    Choice bestRecentMatch(size_t position, size_t end, const Prices& prices) const;
    Choice bestMatch(size_t position, size_t end, const Prices& prices);
    bool beatsLiterals(const Choice& choice, size_t position, const Prices& prices) const;
    void insertUpTo(size_t position);

    ByteView plain_;
    HashBuckets buckets_;
    size_t inserted_ = 0;
    RecentOffsets recent_;
};

}  // namespace lupatch::lzx
