// Pictures as people save them.
#pragma once

#include "base/bytes.h"

namespace lupatch::texture {

/// Rows from the top, with red, green, blue and straight alpha for each texel.
struct Picture {
    uint32_t width = 0;
    uint32_t height = 0;
    Bytes rgba;

    bool operator==(const Picture&) const = default;
};

/// A PNG of any form, or the first level of a DDS. It is told by its content, and its size is checked before it is
/// decoded.
Picture readPicture(ByteView file);
/// Raises the Error that `readPicture` would for the file's header, and decodes nothing.
void checkPictureHeader(ByteView file);
Bytes pngOf(const Picture& picture);

}  // namespace lupatch::texture
