#include "support/pictures.h"

#include <zlib.h>

#include <random>

namespace lupatch::test {
namespace {

void appendPngChunk(Bytes& file, std::string_view type, const Bytes& content) {
    appendU32be(file, static_cast<uint32_t>(content.size()));
    const size_t start = file.size();
    append(file, asBytes(type));
    append(file, content);
    appendU32be(file, static_cast<uint32_t>(crc32_z(0, &file[start], file.size() - start)));
}

Bytes oneTexelDdsHeader(std::initializer_list<uint32_t> pixelFormat) {
    Bytes file = toBytes("DDS ");
    for (const uint32_t number : {124, 0x1007, 1, 1}) appendU32le(file, number);
    file.resize(76);
    for (const uint32_t number : pixelFormat) appendU32le(file, number);
    file.resize(128);
    return file;
}

}  // namespace

texture::Picture noisyPicture(uint32_t width, uint32_t height, uint32_t seed) {
    std::mt19937 random(seed);
    texture::Picture picture = texture::blankPicture({width, height});
    for (uint8_t& value : picture.rgba) value = static_cast<uint8_t>(random());
    return picture;
}

texture::Picture plainPicture(uint32_t width, uint32_t height, const Bytes& rgba) {
    texture::Picture picture{width, height, {}};
    for (uint32_t i = 0; i < width * height; ++i) append(picture.rgba, rgba);
    return picture;
}

Bytes pngFile(const PngForm& form, const Bytes& rows) {
    Bytes header;
    appendU32be(header, form.width);
    appendU32be(header, form.height);
    append(header, Bytes{form.bitDepth, form.colourType, 0, 0, static_cast<uint8_t>(form.interlaced)});
    uLongf size = compressBound(static_cast<uLong>(rows.size()));
    Bytes packed(size);
    compress(packed.data(), &size, rows.data(), static_cast<uLong>(rows.size()));
    packed.resize(size);

    Bytes file = toBytes("\x89PNG\r\n\x1A\n");
    appendPngChunk(file, "IHDR", header);
    for (const auto& [type, content] : form.chunks) appendPngChunk(file, type, content);
    appendPngChunk(file, "IDAT", packed);
    appendPngChunk(file, "IEND", {});
    return file;
}

Bytes dx10File(uint32_t dxgiFormat, const Bytes& content) {
    constexpr uint32_t kLettersDx10 = 0x30315844;
    Bytes file = oneTexelDdsHeader({32, 4, kLettersDx10});
    for (const uint32_t number : {dxgiFormat, 3U, 0U, 1U, 0U}) appendU32le(file, number);
    append(file, content);
    return file;
}

Bytes maskedDdsFile(const std::array<uint32_t, 4>& masks, const Bytes& texel) {
    Bytes file = oneTexelDdsHeader({32, masks[3] == 0 ? 0x40U : 0x41U, 0, static_cast<uint32_t>(8 * texel.size()),
                                    masks[0], masks[1], masks[2], masks[3]});
    append(file, texel);
    return file;
}

}  // namespace lupatch::test
