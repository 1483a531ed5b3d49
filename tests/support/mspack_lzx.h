// libmspack as an independent LZX decoder. It takes LZX only inside a cabinet.
#pragma once

#include "base/bytes.h"

namespace lupatch::test {

/// The frames of an XMemCompress stream as a cabinet of one file. Raises an Error if they do not hold `plainSize`.
Bytes lzxCabinet(ByteView stream, uint32_t window, size_t plainSize);

/// The first file of a cabinet. Raises an Error if libmspack rejects it.
Bytes mspackExtract(ByteView cabinet);

inline Bytes mspackDecode(ByteView stream, uint32_t window, size_t plainSize) {
    return mspackExtract(lzxCabinet(stream, window, plainSize));
}

}  // namespace lupatch::test
