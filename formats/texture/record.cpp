#include "texture/record.h"

#include <array>

#include "base/limits.h"
#include "texture/blocks.h"
#include "texture/dds_file.h"
#include "texture/scaling.h"
#include "texture/tiling.h"

namespace lupatch::texture {
namespace {

constexpr size_t kTextureWidthAt = 0x08;
constexpr size_t kTextureHeightAt = 0x0C;
constexpr size_t kLevelCountAt = 0x24;
constexpr size_t kFormatWordAt = 0x28;
constexpr size_t kTexelsOffsetAt = 0x38;
constexpr size_t kTexelsSizeAt = 0x3C;
constexpr uint32_t kUsualTexelsOffset = 0x1000;

constexpr uint32_t kFormatCodeBits = 0x3F;
constexpr uint32_t kTiledBit = 0x100;

/// By Format. The lowest bits name the format, and the next two the order of the bytes.
constexpr std::array<uint32_t, 4> kUsualFormatWords = {0x1A200152, 0x1A200153, 0x1A200154, 0x18280186};

uint32_t textureField(ByteView head, size_t at) {
    return Reader(head, "the texture").seek(at).u32be();
}

/// Calls `move(inRecord, inLevel)` with the two positions of each byte of a level.
template <class Move>
void forEachLevelByte(ByteView record, const TiledLevel& place, Move move) {
    // The bytes are in order, reversed in twos, reversed in fours, or have their pairs exchanged. Each of these
    // flips some of the two lowest bits of a position.
    constexpr std::array<size_t, 4> kFlippedBits = {0, 1, 3, 2};
    const size_t flipped = kFlippedBits[textureField(record, kFormatWordAt) >> 6 & 3];
    const size_t texelsAt = textureField(record, kTexelsOffsetAt);
    size_t inLevel = 0;
    for (uint32_t row = 0; row < place.size.height; ++row) {
        for (uint32_t column = 0; column < place.size.width; ++column) {
            const size_t blockAt = texelsAt + place.addressOf(column, row);
            for (size_t byte = 0; byte < place.bytesPerBlock; ++byte) move(blockAt + (byte ^ flipped), inLevel++);
        }
    }
}

Levels allLevelsOf(ByteView record) {
    Levels levels{understoodShape(record), {}};
    for (uint32_t level = 0; level < levels.shape.levels; ++level) levels.blocks.push_back(blocksOf(record, level));
    return levels;
}

}  // namespace

std::string_view formatName(Format format) {
    constexpr std::array<std::string_view, 4> kNames = {"DXT1", "DXT3", "DXT5", "ARGB8"};
    return kNames[static_cast<size_t>(format)];
}

std::optional<Shape> shapeOf(ByteView head, uint64_t recordSize) {
    // The records of both games start with the sequel's type.
    if (head.size() < kHeadBytes || textureField(head, 0) != kSequelType) return std::nullopt;
    const uint32_t formatWord = textureField(head, kFormatWordAt);
    const auto known = std::ranges::find(kUsualFormatWords, formatWord & kFormatCodeBits,
                                         [](uint32_t word) { return word & kFormatCodeBits; }) -
                       kUsualFormatWords.begin();
    if (known == std::ssize(kUsualFormatWords) || (formatWord & kTiledBit) == 0) return std::nullopt;

    const Shape shape{textureField(head, kTextureWidthAt), textureField(head, kTextureHeightAt),
                      static_cast<Format>(known), textureField(head, kLevelCountAt)};
    if (std::min({shape.width, shape.height, shape.levels}) == 0 ||
        std::max(shape.width, shape.height) > limits::kPictureSide ||
        shape.levels > mostLevels({shape.width, shape.height}))
        return std::nullopt;

    const std::vector<TiledLevel> places = tiledLevels(shape);
    const uint64_t texelsAt = textureField(head, kTexelsOffsetAt);
    const uint64_t texelBytes = textureField(head, kTexelsSizeAt);
    if (texelsAt < kHeadBytes || texelBytes != places.back().surfaceEnd() || texelsAt + texelBytes != recordSize ||
        !std::ranges::all_of(places, &TiledLevel::fitsItsSurface))
        return std::nullopt;
    return shape;
}

Shape understoodShape(ByteView record) {
    const std::optional<Shape> shape = shapeOf(record, record.size());
    if (!shape) fail("the record is not a texture of a kind that lupatch understands");
    return *shape;
}

Bytes blocksOf(ByteView record, uint32_t level) {
    const Shape shape = understoodShape(record);
    if (level >= shape.levels) fail("the texture has no level {}; its last is {}", level, shape.levels - 1);
    Bytes blocks(levelBytes(levelSize(shape, level), shape.format));
    forEachLevelByte(record, tiledLevels(shape)[level],
                     [&](size_t inRecord, size_t inLevel) { blocks[inLevel] = record[inRecord]; });
    return blocks;
}

Bytes withLevels(ByteView record, const std::vector<Bytes>& levels) {
    const std::vector<TiledLevel> places = tiledLevels(understoodShape(record));
    Bytes changed = toBytes(record);
    for (size_t level = 0; level < places.size(); ++level) {
        const Bytes& blocks = levels.at(level);
        forEachLevelByte(record, places[level],
                         [&](size_t inRecord, size_t inLevel) { changed[inRecord] = blocks.at(inLevel); });
    }
    return changed;
}

Picture pictureOf(ByteView record, uint32_t level) {
    const Shape shape = understoodShape(record);
    const Bytes blocks = blocksOf(record, level);
    return decodeBlocks(blocks, shape.format, levelSize(shape, level));
}

Bytes ddsOf(ByteView record) {
    return writeDds(allLevelsOf(record));
}

bool rebuildsExactly(ByteView record) {
    const Levels levels = allLevelsOf(record);
    Bytes empty = toBytes(record.first(textureField(record, kTexelsOffsetAt)));
    empty.resize(record.size());
    return std::ranges::equal(withLevels(empty, levels.blocks), record);
}

Bytes buildRecord(const Shape& shape, const Picture& picture) {
    if (picture.size() != Size{shape.width, shape.height} || shape.levels == 0 ||
        shape.levels > mostLevels(picture.size()))
        fail("a picture of {}x{} makes no texture of {}x{} with {} levels", picture.width, picture.height, shape.width,
             shape.height, shape.levels);
    const size_t texelBytes = tiledLevels(shape).back().surfaceEnd();
    Bytes record(kUsualTexelsOffset + texelBytes);
    storeU32be(record, 0, kSequelType);
    storeU32be(record, kTextureWidthAt, shape.width);
    storeU32be(record, kTextureHeightAt, shape.height);
    storeU32be(record, kLevelCountAt, shape.levels);
    storeU32be(record, kFormatWordAt, kUsualFormatWords[static_cast<size_t>(shape.format)]);
    storeU32be(record, kTexelsOffsetAt, kUsualTexelsOffset);
    storeU32be(record, kTexelsSizeAt, static_cast<uint32_t>(texelBytes));

    std::vector<Bytes> levels;
    Picture current = picture;
    for (uint32_t level = 0; level < shape.levels; ++level) {
        if (level > 0) current = averagedDown(current, levelSize(shape, level));
        levels.push_back(encodeBlocks(current, shape.format));
    }
    return withLevels(record, levels);
}

}  // namespace lupatch::texture
