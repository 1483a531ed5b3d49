// Between a picture and the blocks of one level.
#pragma once

#include "texture/record.h"

namespace lupatch::texture {

Picture decodeBlocks(ByteView blocks, Format format, Size size);

/// Encoding loses a little each time. So where `oldBlocks` of the same size are given, each that already shows its
/// part of the picture is kept.
Bytes encodeBlocks(const Picture& picture, Format format, ByteView oldBlocks = {});

/// Whether the picture is exactly what some program would decode these blocks of its size to. The colour of a fully
/// transparent texel does not count.
bool blocksShow(ByteView blocks, Format format, const Picture& picture);

}  // namespace lupatch::texture
