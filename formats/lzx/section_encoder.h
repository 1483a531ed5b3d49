#pragma once

#include "base/bytes.h"

namespace lupatch::lzx {

/// The encoder of Level::Best. Its blocks span frames, so nothing but their prices keeps a frame within
/// kLargestStoredFrame; it raises an Error if one is larger.
Bytes encodeBySection(ByteView plain, uint32_t window);

}  // namespace lupatch::lzx
