#include "texture/blocks.h"

#include <cstring>

#include "texture/dxt_block.h"
#include "texture/levels.h"

namespace lupatch::texture {
namespace {

/// The part of a picture that one DXT block covers. At the right and bottom edges it may be less than 4 by 4.
class BlockArea {
public:
    BlockArea(Size picture, size_t block) : pictureWidth_(picture.width) {
        const size_t blocksInRow = blocksAlong(picture.width, Format::Dxt1);
        left_ = block % blocksInRow * 4;
        top_ = block / blocksInRow * 4;
        width_ = std::min<size_t>(4, picture.width - left_);
        height_ = std::min<size_t>(4, picture.height - top_);
    }

    /// Beyond the edge the texels repeat, so that the encoder spends nothing on colours that are never seen.
    BlockTexels read(const Picture& picture) const {
        BlockTexels texels;
        for (size_t y = 0; y < 4; ++y) {
            for (size_t x = 0; x < 4; ++x)
                std::memcpy(&texels[4 * y + x], &picture.rgba[offsetOf(x % width_, y % height_)], sizeof(Texel));
        }
        return texels;
    }

    void write(const BlockTexels& texels, Picture& picture) const {
        for (size_t y = 0; y < height_; ++y)
            std::memcpy(&picture.rgba[offsetOf(0, y)], &texels[4 * y], width_ * sizeof(Texel));
    }

    bool shows(const BlockTexels& texels, const Picture& picture) const {
        for (size_t y = 0; y < height_; ++y) {
            for (size_t x = 0; x < width_; ++x) {
                if (!looksAlike(texels[4 * y + x].data(), &picture.rgba[offsetOf(x, y)])) return false;
            }
        }
        return true;
    }

    static bool looksAlike(const uint8_t* texel, const uint8_t* other) {
        return (texel[kAlpha] == 0 && other[kAlpha] == 0) || std::memcmp(texel, other, sizeof(Texel)) == 0;
    }

private:
    size_t offsetOf(size_t x, size_t y) const { return ((top_ + y) * pictureWidth_ + left_ + x) * sizeof(Texel); }

    size_t pictureWidth_;
    size_t left_;
    size_t top_;
    size_t width_;
    size_t height_;
};

/// Turns RGBA into BGRA, and back.
Bytes withRedAndBlueExchanged(ByteView texels) {
    Bytes exchanged = toBytes(texels);
    for (size_t at = 0; at < exchanged.size(); at += sizeof(Texel)) std::swap(exchanged[at], exchanged[at + 2]);
    return exchanged;
}

BlockTexels decodeNthBlock(ByteView blocks, size_t block, Format format, Rounding rounding) {
    return decodeDxtBlock(blocks.subspan(block * blockBytes(format), blockBytes(format)), format, rounding);
}

bool nthBlockShows(ByteView blocks, size_t block, Format format, Rounding rounding, const Picture& picture) {
    return BlockArea(picture.size(), block).shows(decodeNthBlock(blocks, block, format, rounding), picture);
}

}  // namespace

Picture decodeBlocks(ByteView blocks, Format format, Size size) {
    if (format == Format::Argb8) return {size.width, size.height, withRedAndBlueExchanged(blocks)};
    Picture picture = blankPicture(size);
    for (size_t block = 0; block < blocks.size() / blockBytes(format); ++block)
        BlockArea(size, block).write(decodeNthBlock(blocks, block, format, Rounding::Down), picture);
    return picture;
}

Bytes encodeBlocks(const Picture& picture, Format format, ByteView oldBlocks) {
    if (format == Format::Argb8) return withRedAndBlueExchanged(picture.rgba);
    const size_t bytes = blockBytes(format);
    Bytes blocks = oldBlocks.empty() ? Bytes(levelBytes(picture.size(), format)) : toBytes(oldBlocks);
    for (size_t block = 0; block < blocks.size() / bytes; ++block) {
        const auto isShown = [&](Rounding rounding) { return nthBlockShows(blocks, block, format, rounding, picture); };
        if (!oldBlocks.empty() && std::ranges::any_of(kRoundings, isShown)) continue;
        encodeDxtBlock(BlockArea(picture.size(), block).read(picture), format,
                       std::span(blocks).subspan(block * bytes, bytes));
    }
    return blocks;
}

bool blocksShow(ByteView blocks, Format format, const Picture& picture) {
    if (format == Format::Argb8) {
        const Bytes texels = withRedAndBlueExchanged(blocks);
        for (size_t at = 0; at < texels.size(); at += sizeof(Texel)) {
            if (!BlockArea::looksAlike(&texels[at], &picture.rgba[at])) return false;
        }
        return true;
    }
    // One way of rounding must explain the whole picture. A tolerance for each texel would hide a faint edit.
    return std::ranges::any_of(kRoundings, [&](Rounding rounding) {
        for (size_t block = 0; block < blocks.size() / blockBytes(format); ++block) {
            if (!nthBlockShows(blocks, block, format, rounding, picture)) return false;
        }
        return true;
    });
}

}  // namespace lupatch::texture
