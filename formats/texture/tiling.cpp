#include "texture/tiling.h"

#include <bit>

namespace lupatch::texture {
namespace {

constexpr uint32_t kTileSide = 32;
/// Levels are packed from the first whose shorter side is at most this many texels.
constexpr uint32_t kPackedSide = 16;

uint32_t wholeTilesAlong(uint32_t texels, Format format) {
    return static_cast<uint32_t>(alignUp(blocksAlong(texels, format), kTileSide));
}

/// In texels. The first three packed levels lie side by side across the shorter side, and the rest follow each
/// other along the longer one. `first` is the size of the first packed level, in powers of two.
std::pair<uint32_t, uint32_t> packedCorner(Size first, uint32_t number) {
    const uint32_t across = number < 3 ? kPackedSide >> number : 0;
    const uint32_t along = number < 3 ? 0 : std::max(first.width, first.height) >> (number - 2);
    return first.width > first.height ? std::pair(along, across) : std::pair(across, along);
}

}  // namespace

size_t TiledLevel::addressOf(uint32_t column, uint32_t row) const {
    const size_t x = left + column;
    const size_t y = top + row;
    const size_t tile = y / kTileSide * (surface.width / kTileSide) + x / kTileSide;
    // The console spreads the bits of this offset over the address, and fills the gaps with the other bits of x and y.
    const size_t offset = bytesPerBlock * (64 * tile + 8 * (y / 2 % 8) + x % 8);
    const size_t spread = (offset & 0xF) | (offset & 0x10) << 1 | (offset & 0xE0) << 3 | offset >> 8 << 12;
    const size_t gaps = (y & 1) << 4 | ((x >> 3 & 3) ^ (y >> 2 & 2)) << 6 | (y & 16) << 7;
    return surfaceStart + (spread | gaps);
}

std::vector<TiledLevel> tiledLevels(const Shape& shape) {
    const Format format = shape.format;
    const Shape padded{std::bit_ceil(shape.width), std::bit_ceil(shape.height)};
    uint32_t firstPacked = 0;
    while (std::min(padded.width, padded.height) >> firstPacked > kPackedSide) ++firstPacked;

    std::vector<TiledLevel> levels;
    TiledLevel place{.bytesPerBlock = blockBytes(format)};
    for (uint32_t level = 0; level < shape.levels; ++level) {
        if (level <= firstPacked) {
            const Size room = levelSize(level == 0 ? shape : padded, level);
            place.surfaceStart = place.surfaceEnd();
            place.surface = {wholeTilesAlong(room.width, format), wholeTilesAlong(room.height, format)};
        }
        if (level >= firstPacked) {
            const auto [left, top] = packedCorner(levelSize(padded, firstPacked), level - firstPacked);
            place.left = left / blockSide(format);
            place.top = top / blockSide(format);
        }
        const Size texels = levelSize(shape, level);
        place.size = {blocksAlong(texels.width, format), blocksAlong(texels.height, format)};
        levels.push_back(place);
    }
    return levels;
}

uint32_t mostLevels(Size size) {
    return static_cast<uint32_t>(std::countr_zero(std::bit_ceil(std::max(size.width, size.height)))) + 1;
}

}  // namespace lupatch::texture
