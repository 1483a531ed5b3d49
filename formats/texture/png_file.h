// Reading PNG files, through libpng. `pngOf` in picture.h writes them.
#pragma once

#include "texture/picture.h"

namespace lupatch::texture {

bool startsLikePng(ByteView file);
/// Reads the header only, and raises an Error for one that `readPng` would refuse.
Size sizeOfPng(ByteView file);
Picture readPng(ByteView file);

}  // namespace lupatch::texture
