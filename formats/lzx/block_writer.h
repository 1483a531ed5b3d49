#pragma once

#include "base/bytes.h"
#include "lzx/bit_writer.h"
#include "lzx/block_plan.h"

namespace lupatch::lzx {

/// Turns blocks of tokens, which in order cover `plain`, into a framed stream.
class BlockWriter {
public:
    BlockWriter(ByteView plain, uint32_t window);

    /// What the next block's trees are sent as a change from.
    const CodeLengths& lengths() const { return lengths_; }

    /// No token may cross the end of a frame. `recent` holds the offsets after the last one.
    void write(TokenView tokens, const BlockPlan& plan, const RecentOffsets& recent);
    Bytes finish();

private:
    void writeCompressed(TokenView tokens, const BlockPlan& plan);
    void writeUncompressed(size_t size, const RecentOffsets& recent);
    size_t frameEnd() const { return std::min(frameStart_ + kFrameSize, plain_.size()); }
    void closeFrame();

    ByteView plain_;
    uint32_t window_;
    size_t position_ = 0;
    size_t frameStart_ = 0;
    CodeLengths lengths_;
    BitWriter bits_;
    Bytes stream_;
};

}  // namespace lupatch::lzx
