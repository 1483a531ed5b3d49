// Where the Xbox 360 keeps each block of a texture. It stores tiles of 32 by 32 blocks, shuffled so that neighbours
// in the picture are close in memory, and it packs the smallest levels into one surface.
#pragma once

#include "texture/levels.h"

namespace lupatch::texture {

/// The place of one level: a rectangle within a surface.
struct TiledLevel {
    /// In bytes from the start of the texels.
    size_t surfaceStart = 0;
    uint32_t bytesPerBlock = 0;

    // The rest counts blocks.
    Size surface;
    uint32_t left = 0;
    uint32_t top = 0;
    Size size;

    size_t surfaceEnd() const { return surfaceStart + size_t{surface.width} * surface.height * bytesPerBlock; }
    /// False for a few odd sizes, whose packed levels would lie beyond the edge.
    bool fitsItsSurface() const { return left + size.width <= surface.width && top + size.height <= surface.height; }
    /// Of the level's block in this column and row, in bytes from the start of the texels.
    size_t addressOf(uint32_t column, uint32_t row) const;
};

/// The texels end where the last level's surface does.
std::vector<TiledLevel> tiledLevels(const Shape& shape);

/// The most levels that a texture of this size can have.
uint32_t mostLevels(Size size);

}  // namespace lupatch::texture
