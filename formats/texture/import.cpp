#include "texture/import.h"

#include "base/error.h"
#include "texture/blocks.h"
#include "texture/dds_file.h"
#include "texture/dxt_block.h"
#include "texture/scaling.h"

namespace lupatch::texture {
namespace {

bool hasSoftAlpha(const Picture& picture) {
    for (size_t at = kAlpha; at < picture.rgba.size(); at += sizeof(Texel)) {
        if (picture.rgba[at] != 0 && picture.rgba[at] != 255) return true;
    }
    return false;
}

void requireSameProportions(Size picture, Size texture) {
    if (uint64_t{picture.width} * texture.height == uint64_t{picture.height} * texture.width) return;
    fail("the picture is {}x{} and the texture is {}x{}, which is another shape; crop or stretch the picture to fit",
         picture.width, picture.height, texture.width, texture.height);
}

/// Null if there is no level of that size.
const Bytes* levelOfSize(const Levels& levels, Size size) {
    for (uint32_t level = 0; level < levels.blocks.size(); ++level) {
        if (levelSize(levels.shape, level) == size) return &levels.blocks[level];
    }
    return nullptr;
}

/// The blocks for each level of the record. `ready` has the levels of a DDS, and those that are missing there are
/// made from the level above, starting with `picture`.
std::vector<Bytes> importedLevels(ByteView record, Picture picture, const Levels& ready) {
    const Shape shape = understoodShape(record);
    std::vector<Bytes> levels;
    for (uint32_t level = 0; level < shape.levels; ++level) {
        const Size size = levelSize(shape, level);
        const Bytes* given = levelOfSize(ready, size);
        if (given != nullptr) {
            picture = decodeBlocks(*given, ready.shape.format, size);
        } else if (picture.size() != size) {
            picture = level == 0 ? scaled(picture, size) : averagedDown(picture, size);
        }
        if (given != nullptr && ready.shape.format == shape.format) {
            levels.push_back(*given);
        } else {
            levels.push_back(encodeBlocks(picture, shape.format, level == 0 ? blocksOf(record, 0) : Bytes()));
        }
    }
    return levels;
}

}  // namespace

Imported importPicture(ByteView record, ByteView file) {
    const Shape shape = understoodShape(record);
    const Size wanted = levelSize(shape, 0);
    const Size size = sizeOfPicture(file);
    requireSameProportions(size, wanted);

    const bool isDds = startsLikeDds(file);
    const Levels ready = isDds ? readDds(file) : Levels();
    Picture picture = isDds ? decodeBlocks(ready.blocks[0], ready.shape.format, size) : readPicture(file);
    // The game's smaller levels may have been made with more care than ours, so an untouched picture leaves them be.
    if (!isDds && size == wanted && blocksShow(blocksOf(record, 0), shape.format, picture))
        return {toBytes(record), {}};

    std::vector<std::string> notes;
    if (size != wanted) {
        notes.push_back(fmt::format("the picture is {}x{}, and was scaled to the texture's {}x{}", size.width,
                                    size.height, wanted.width, wanted.height));
    }
    if (shape.format == Format::Dxt1 && hasSoftAlpha(picture)) {
        notes.emplace_back(
            "the picture has partly transparent pixels, which a DXT1 texture cannot hold, so each became either "
            "opaque or fully transparent");
    }
    return {withLevels(record, importedLevels(record, std::move(picture), ready)), std::move(notes)};
}

bool showsTheSame(ByteView record, ByteView file) {
    const Shape shape = understoodShape(record);
    if (sizeOfPicture(file) != levelSize(shape, 0)) return false;
    if (!startsLikeDds(file)) return blocksShow(blocksOf(record, 0), shape.format, readPicture(file));

    const Levels dds = readDds(file);
    if (dds.shape.format != shape.format) return false;
    for (uint32_t level = 0; level < std::min(shape.levels, dds.shape.levels); ++level) {
        if (dds.blocks[level] != blocksOf(record, level)) return false;
    }
    return true;
}

}  // namespace lupatch::texture
