#pragma once

#include "lzx/hash_chains.h"
#include "lzx/tokens.h"

namespace lupatch::lzx {

/// The quick parser, which decides as it goes.
class LazyParser {
public:
    LazyParser(ByteView plain, uint32_t window) : plain_(plain), chains_(plain, window) {}

    /// Appends the tokens of the frame `[from, to)`. Frames must come in order.
    void parse(size_t from, size_t to, Tokens& tokens);

    const RecentOffsets& recent() const { return recent_; }

private:
    struct Choice {
        uint32_t length = 1;
        uint32_t offsetCode = 0;
        int gain = 0;  ///< Estimated saving over literals.
    };

    Choice bestAt(size_t position, size_t end);

    ByteView plain_;
    HashChains chains_;
    RecentOffsets recent_;
};

}  // namespace lupatch::lzx
