// DDS files, which hold a texture's levels as a PC's graphics card takes them.
#pragma once

#include "texture/levels.h"

namespace lupatch::texture {

bool startsLikeDds(ByteView file);
/// Reads the header only, and raises an Error for one that `readDds` would refuse.
Size sizeOfDds(ByteView file);
/// DXT blocks come as they are. Uncompressed texels, in whatever order, come as Format::Argb8.
Levels readDds(ByteView file);
Bytes writeDds(const Levels& levels);

}  // namespace lupatch::texture
