#include "fuzz/targets_art.h"

#include <zlib.h>

#include <algorithm>

#include "base/error.h"
#include "lu/difference.h"
#include "mesh/mesh.h"
#include "support/pictures.h"
#include "texture/import.h"

namespace lupatch::test {
namespace {

/// Larger pictures reach no other code, and would only slow the search down.
constexpr uint64_t kMostFuzzedTexels = 128 * 128;

void requireOfArt(bool holds, const char* property) {
    if (!holds) throw std::logic_error(property);
}

std::vector<Bytes> smallTextures() {
    std::vector<Bytes> records;
    for (const texture::Format format : kTextureFormats)
        records.push_back(texture::buildRecord({8, 8, format, 4}, noisyPicture(8, 8)));
    return records;
}

void importIntoEachFormat(ByteView file) {
    static const std::vector<Bytes> kRecords = smallTextures();
    const texture::Size size = texture::sizeOfPicture(file);
    if (uint64_t{size.width} * size.height > kMostFuzzedTexels) return;
    const texture::Picture picture = texture::readPicture(file);
    requireOfArt(picture.size() == size, "a picture is not of the size that its header states");
    requireOfArt(texture::readPicture(texture::pngOf(picture)) == picture, "a picture changed on its way through PNG");
    for (const Bytes& record : kRecords) {
        const Bytes imported = texture::importPicture(record, file).record;
        requireOfArt(texture::rebuildsExactly(imported), "an import wrote outside the levels");
        texture::showsTheSame(record, file);
    }
}

Bytes recordUnderDifferences() {
    return noisyPicture(8, 8).rgba;
}

}  // namespace

void fuzzPng(ByteView input) {
    constexpr size_t kSignatureBytes = 8;
    constexpr size_t kBytesAroundChunk = 12;
    Bytes file = toBytes(input);
    for (size_t at = kSignatureBytes; at + kBytesAroundChunk <= file.size();) {
        const size_t length = Reader(file, "the input").seek(at).u32be();
        if (length > file.size() - at - kBytesAroundChunk) break;
        storeU32be(file, at + 8 + length, static_cast<uint32_t>(crc32_z(0, &file[at + 4], length + 4)));
        at += length + kBytesAroundChunk;
    }
    importIntoEachFormat(file);
}

std::vector<Bytes> pngSeeds() {
    return {texture::pngOf(noisyPicture(8, 8)), texture::pngOf(noisyPicture(5, 5)),
            pngFile({.bitDepth = 1, .colourType = 3, .chunks = {{"PLTE", {1, 2, 3}}, {"tRNS", {9}}}}, {0, 0}),
            pngFile({.bitDepth = 16, .colourType = 4, .interlaced = true, .chunks = {{"gAMA", {0, 1, 0x86, 0xA0}}}},
                    {0, 1, 2, 3, 4})};
}

void fuzzDds(ByteView input) {
    importIntoEachFormat(input);
}

std::vector<Bytes> ddsSeeds() {
    std::vector<Bytes> seeds = {dx10File(28, {1, 2, 3, 4}), dx10File(71, Bytes(8, 7))};
    for (const Bytes& record : smallTextures()) seeds.push_back(texture::ddsOf(record));
    return seeds;
}

void fuzzTexture(ByteView input) {
    constexpr uint64_t kLargestRecord = 1 << 18;
    Reader head(input, "the input");
    const uint64_t texelsAt = head.seek(0x38).u32be();
    Bytes record = toBytes(input);
    record.resize(std::min(texelsAt + head.u32be(), kLargestRecord), 0x5A);
    const Bytes dds = texture::ddsOf(record);
    texture::rebuildsExactly(record);
    requireOfArt(texture::showsTheSame(record, dds), "a texture differs from its own DDS");
    requireOfArt(texture::readPicture(dds) == texture::pictureOf(record), "a DDS shows another picture");
}

std::vector<Bytes> textureSeeds() {
    std::vector<Bytes> seeds = smallTextures();
    seeds.push_back(texture::buildRecord({40, 18, texture::Format::Dxt1, 6}, noisyPicture(40, 18)));
    for (Bytes& seed : seeds) seed.resize(texture::kHeadBytes);
    return seeds;
}

void fuzzMesh(ByteView input) {
    mesh::texturesOf(input);
    const Bytes edited = mesh::withVertices(input, {{0, {2, {1}, {{1, 2, 3}}, {{0, 1, 0}}, {{0.5, 0.25}}}}});
    requireOfArt(edited.size() == input.size(), "an edit changed a mesh's size");
}

std::vector<Bytes> meshSeeds() {
    return {mesh::buildRecord({{0, 0, 0}, {1, 1, 1}}, {7, 9})};
}

void fuzzDifference(ByteView input) {
    const ByteView first = input.first(input.size() / 2);
    const ByteView second = input.subspan(first.size());
    requireOfArt(std::ranges::equal(lu::withDifference(first, lu::differenceOf(first, second)), second),
                 "a difference does not give the changed record");
    lu::withDifference(recordUnderDifferences(), input);
}

std::vector<Bytes> differenceSeeds() {
    const Bytes original = recordUnderDifferences();
    Bytes changed = original;
    std::rotate(changed.begin(), changed.begin() + 100, changed.end());
    changed[50] ^= 1;
    return {lu::differenceOf(original, changed), lu::differenceOf(original, {})};
}

}  // namespace lupatch::test
