// Pictures as people save them.
#pragma once

#include "base/bytes.h"

namespace lupatch::texture {

struct Size {
    uint32_t width = 0;
    uint32_t height = 0;

    bool operator==(const Size&) const = default;
};

/// Rows from the top, with red, green, blue and straight alpha for each texel.
struct Picture {
    uint32_t width = 0;
    uint32_t height = 0;
    Bytes rgba;

    Size size() const { return {width, height}; }
    bool operator==(const Picture&) const = default;
};

/// All transparent and black.
Picture blankPicture(Size size);
/// Raises an Error for a size that is empty or past the limit.
void checkPictureSize(Size size);

/// A PNG of any form, or the first level of a DDS. It is told by its content, and its size is checked before it is
/// decoded.
Picture readPicture(ByteView file);
/// Raises the Error that `readPicture` would for the file's header, and decodes nothing.
void checkPictureHeader(ByteView file);
/// From the header, with the same checks.
Size sizeOfPicture(ByteView file);
Bytes pngOf(const Picture& picture);

}  // namespace lupatch::texture
