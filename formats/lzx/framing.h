// The XMemCompress frames around the LZX bits.
#pragma once

#include <vector>

#include "base/bytes.h"

namespace lupatch::lzx {

struct Frame {
    ByteView stored;
    size_t plainSize = 0;
};

/// The frames that hold the first `wanted` of a stream's `plainSize` bytes. Their plain sizes are safe to allocate.
std::vector<Frame> splitFrames(ByteView stream, size_t plainSize, size_t wanted = SIZE_MAX);

void appendFrame(Bytes& stream, const Frame& frame, bool last);
void appendTerminator(Bytes& stream);

/// Raises an Error unless LZX has a window of this size.
void checkWindow(uint32_t window);

}  // namespace lupatch::lzx
