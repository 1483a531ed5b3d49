// Pictures at other sizes. A texel counts as much as it is opaque, so hidden colours do not seep into visible ones.
// Where all is transparent, the colours are mixed evenly.
#pragma once

#include "texture/picture.h"

namespace lupatch::texture {

/// To any size, keeping it sharp.
Picture scaled(const Picture& picture, Size size);
/// To the next level's size. Each texel is the average of those that it covers.
Picture averagedDown(const Picture& picture, Size size);

}  // namespace lupatch::texture
