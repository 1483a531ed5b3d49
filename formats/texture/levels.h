// The sizes of a texture's levels, and of the blocks that they are made of.
#pragma once

#include <algorithm>
#include <vector>

#include "texture/record.h"

namespace lupatch::texture {

/// Texels along each side of a block.
constexpr uint32_t blockSide(Format format) {
    return format == Format::Argb8 ? 1 : 4;
}

constexpr uint32_t blockBytes(Format format) {
    if (format == Format::Argb8) return 4;
    return format == Format::Dxt1 ? 8 : 16;
}

constexpr uint32_t blocksAlong(uint32_t texels, Format format) {
    return (texels + blockSide(format) - 1) / blockSide(format);
}

constexpr Size levelSize(const Shape& shape, uint32_t level) {
    return {std::max(shape.width >> level, 1U), std::max(shape.height >> level, 1U)};
}

constexpr size_t levelBytes(Size size, Format format) {
    return size_t{blocksAlong(size.width, format)} * blocksAlong(size.height, format) * blockBytes(format);
}

/// A texture as a PC would hold it: each level's blocks row by row, and little-endian. A 32-bit texel is blue,
/// green, red and alpha.
struct Levels {
    Shape shape;
    std::vector<Bytes> blocks;
};

/// Raises an Error for a record that is not understood.
Shape understoodShape(ByteView record);
Bytes blocksOf(ByteView record, uint32_t level);
/// The record with other blocks in every level. All else keeps its bytes.
Bytes withLevels(ByteView record, const std::vector<Bytes>& levels);

}  // namespace lupatch::texture
