#include "lu/image.h"
#include "support/pictures.h"
#include "support/reference_data.h"
#include "support/sandbox.h"
#include "texture/blocks.h"
#include "texture/dxt_block.h"
#include "texture/import.h"
#include "texture/tiling.h"

namespace lupatch::texture {

using test::dx10File;
using test::errorOf;
using test::kTextureFormats;
using test::maskedDdsFile;
using test::noisyPicture;
using test::plainPicture;
using test::pngFile;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

namespace {

Bytes noisyTexture(const Shape& shape, uint32_t seed = 1) {
    return buildRecord(shape, noisyPicture(shape.width, shape.height, seed));
}

std::string refusalOfPicture(const Bytes& file) {
    return errorOf([&] { checkPictureHeader(file); });
}

}  // namespace

TEST(TextureRecord, HasTheConsolesSizesAndPlaces) {
    EXPECT_EQ(tiledLevels({1024, 1024, Format::Dxt1, 11}).back().surfaceEnd(), 720'896U);
    EXPECT_EQ(tiledLevels({256, 64, Format::Dxt5, 9}).back().surfaceEnd(), 65'536U);
    const TiledLevel base = tiledLevels({256, 256, Format::Dxt1, 1})[0];
    EXPECT_THAT((std::array{base.addressOf(1, 0), base.addressOf(0, 1), base.addressOf(2, 0), base.addressOf(8, 0),
                            base.addressOf(0, 8), base.addressOf(0, 16), base.addressOf(32, 32)}),
                ElementsAre(8, 16, 32, 64, 4224, 2048, 24'576));

    std::vector<std::array<uint32_t, 2>> corners;
    for (const TiledLevel& level : tiledLevels({64, 16, Format::Argb8, 5})) corners.push_back({level.left, level.top});
    EXPECT_EQ(corners, (decltype(corners){{0, 16}, {0, 8}, {0, 4}, {32, 0}, {16, 0}}));
}

TEST(TextureRecord, KeepsEveryLevelApart) {
    for (const Format format : kTextureFormats) {
        for (const Size size : {Size{1, 1}, Size{4, 4}, Size{8, 64}, Size{64, 32}, Size{50, 22}}) {
            const Shape shape{size.width, size.height, format, mostLevels(size)};
            std::vector<Bytes> levels;
            for (uint32_t level = 0; level < shape.levels; ++level) {
                const auto bytes = static_cast<uint32_t>(levelBytes(levelSize(shape, level), format));
                levels.push_back(noisyPicture(bytes / 4, 1, level).rgba);
            }
            const Bytes record = withLevels(buildRecord(shape, blankPicture(size)), levels);
            EXPECT_EQ(shapeOf(record, record.size()), shape);
            for (uint32_t level = 0; level < shape.levels; ++level) EXPECT_EQ(blocksOf(record, level), levels[level]);
            EXPECT_TRUE(rebuildsExactly(record));
        }
    }
}

TEST(TextureRecord, FollowsEachOrderOfBytes) {
    Bytes record = buildRecord({32, 32, Format::Argb8, 1}, plainPicture(32, 32, {1, 2, 3, 4}));
    EXPECT_THAT(Bytes(record.end() - 4, record.end()), ElementsAre(4, 1, 2, 3));
    for (const auto& [word, rgba] :
         std::map<uint32_t, Bytes>{{0x106, {2, 1, 4, 3}}, {0x146, {3, 4, 1, 2}}, {0x1C6, {4, 3, 2, 1}}}) {
        storeU32be(record, 0x28, word);
        EXPECT_EQ(pictureOf(record), plainPicture(32, 32, rgba));
    }
}

TEST(TextureRecord, IsLeftAloneUnlessUnderstood) {
    const Bytes good = noisyTexture({16, 16, Format::Dxt1, 5});
    for (const auto& [at, value] : std::vector<std::pair<size_t, uint32_t>>{
             {0, 1}, {8, 0}, {8, 8193}, {0x24, 0}, {0x24, 6}, {0x28, 0x52}, {0x28, 0x171}, {0x38, 0}, {0x3C, 4096}}) {
        Bytes record = good;
        storeU32be(record, at, value);
        EXPECT_FALSE(shapeOf(record, record.size())) << at;
    }
    EXPECT_FALSE(shapeOf(ByteView(good).first(kHeadBytes - 1), good.size()));
    EXPECT_THAT(errorOf([] { ddsOf({}); }), HasSubstr("not a texture"));
    EXPECT_EQ(errorOf([&] { pictureOf(good, 5); }), "the texture has no level 5; its last is 4");
    // Its fourth level would lie below the surface's last row.
    EXPECT_THAT(errorOf([] { noisyTexture({16, 513, Format::Argb8, 4}); }), HasSubstr("not a texture"));

    Bytes stray = good;
    stray.back() = 1;
    EXPECT_FALSE(rebuildsExactly(stray));
}

TEST(TextureRecord, ReferenceGamesRebuildAndSurviveAnExport) {
    SKIP_WITHOUT_REFERENCE_DATA();
    const Bytes file = readFile(test::referenceData() / "games/pip-art/lu/skinnaughty.lu");
    const MemorySource source(file);
    const lu::Container container = lu::readContainer(source);
    const lu::Image image(source, container);
    int textures = 0;
    for (const lu::Record& entry : container.records) {
        if (!isTextureType(entry.type) || !entry.hasBytes()) continue;
        const Bytes record = image.read(entry.offset, entry.size);
        EXPECT_TRUE(rebuildsExactly(record));
        EXPECT_TRUE(showsTheSame(record, ddsOf(record)));
        ++textures;
    }
    EXPECT_EQ(textures, 7);
}

TEST(DxtBlock, DecodesEachMode) {
    const auto firstRow = [](const Bytes& block, Format format) { return decodeBlocks(block, format, {4, 1}).rgba; };
    EXPECT_THAT(firstRow({0, 0xF8, 0x1F, 0, 0xE4, 0, 0, 0}, Format::Dxt1),
                ElementsAre(255, 0, 0, 255, 0, 0, 255, 255, 170, 0, 85, 255, 85, 0, 170, 255));
    EXPECT_THAT(firstRow({0x1F, 0, 0, 0xF8, 0xE4, 0, 0, 0}, Format::Dxt1),
                ElementsAre(0, 0, 255, 255, 255, 0, 0, 255, 127, 0, 127, 255, 0, 0, 0, 0));
    EXPECT_THAT(firstRow({0x10, 0xF8, 0, 0, 0, 0, 0, 0, 0x1F, 0, 0, 0xF8, 0xE4, 0, 0, 0}, Format::Dxt3),
                ElementsAre(0, 0, 255, 0, 255, 0, 0, 17, 85, 0, 170, 136, 170, 0, 85, 255));
    EXPECT_THAT(firstRow({70, 0, 0x88, 0x0E, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, Format::Dxt5),
                ElementsAre(0, 0, 0, 70, 0, 0, 0, 0, 0, 0, 0, 60, 0, 0, 0, 10));
    EXPECT_THAT(firstRow({10, 60, 0xAA, 0x0F, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, Format::Dxt5),
                ElementsAre(0, 0, 0, 20, 0, 0, 0, 50, 0, 0, 0, 0, 0, 0, 0, 255));
}

TEST(DxtBlock, KeepsTheSingleBitOfAlpha) {
    const Picture noise = noisyPicture(18, 18);
    const Picture decoded = decodeBlocks(encodeBlocks(noise, Format::Dxt1), Format::Dxt1, noise.size());
    for (size_t at = kAlpha; at < noise.rgba.size(); at += 4)
        ASSERT_EQ(decoded.rgba[at], noise.rgba[at] < 128 ? 0 : 255);

    // The hidden green must not pull at the three visible colours.
    const Picture row{4, 1, {255, 0, 0, 255, 0, 0, 255, 255, 127, 0, 127, 255, 0, 255, 0, 0}};
    EXPECT_THAT(encodeBlocks(row, Format::Dxt1), ElementsAre(0x1F, 0, 0, 0xF8, 0xE1, 0xE1, 0xE1, 0xE1));
}

TEST(PictureFile, ReadsEveryFormOfPng) {
    const auto texel = [](const test::PngForm& form, const Bytes& row) { return readPicture(pngFile(form, row)).rgba; };
    EXPECT_THAT(texel({.bitDepth = 2, .colourType = 0}, {0, 0x40}), ElementsAre(85, 85, 85, 255));
    EXPECT_THAT(texel({.colourType = 2, .chunks = {{"tRNS", {0, 1, 0, 2, 0, 3}}}}, {0, 1, 2, 3}),
                ElementsAre(1, 2, 3, 0));
    EXPECT_THAT(texel({.colourType = 3, .chunks = {{"PLTE", {1, 2, 3}}, {"tRNS", {9}}}}, {0, 0}),
                ElementsAre(1, 2, 3, 9));
    EXPECT_THAT(texel({.colourType = 4}, {0, 100, 50}), ElementsAre(100, 100, 100, 50));
    EXPECT_THAT(texel({.bitDepth = 16}, {0, 10, 10, 99, 99, 200, 200, 50, 50}), ElementsAre(10, 99, 200, 50));
    EXPECT_THAT(texel({.width = 2, .height = 2, .bitDepth = 16, .colourType = 0, .interlaced = true},
                      {0, 10, 10, 0, 20, 20, 0, 30, 30, 40, 40}),
                ElementsAre(10, 10, 10, 255, 20, 20, 20, 255, 30, 30, 30, 255, 40, 40, 40, 255));
    EXPECT_EQ(readPicture(pngOf(noisyPicture(7, 3))), noisyPicture(7, 3));
}

/// The rows of an interlaced PNG, pass by pass. A texel has the channels that are listed, and 16 bits repeat 8.
Bytes interlacedRows(const Picture& picture, const std::vector<size_t>& channels, size_t bytesPerChannel) {
    constexpr std::array<std::array<uint32_t, 4>, 7> kPasses = {
        {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}}};
    Bytes rows;
    for (const auto& [left, top, across, down] : kPasses) {
        for (uint32_t y = top; y < picture.height; y += down) {
            rows.push_back(0);
            for (uint32_t x = left; x < picture.width; x += across) {
                for (const size_t channel : channels)
                    rows.insert(rows.end(), bytesPerChannel, picture.rgba[4 * (y * picture.width + x) + channel]);
            }
        }
    }
    return rows;
}

TEST(PictureFile, ReadsEveryPassOfAnInterlacedPng) {
    const std::map<uint8_t, std::vector<size_t>> channelsOfType = {
        {0, {0}}, {2, {0, 1, 2}}, {4, {0, 3}}, {6, {0, 1, 2, 3}}};
    for (const auto& [type, channels] : channelsOfType) {
        Picture picture = noisyPicture(19, 17);
        for (size_t at = 0; at < picture.rgba.size(); at += 4) {
            if (channels.size() < 3) picture.rgba[at + 1] = picture.rgba[at + 2] = picture.rgba[at];
            if (channels.back() != 3) picture.rgba[at + 3] = 255;
        }
        for (const uint8_t depth : {uint8_t{8}, uint8_t{16}}) {
            const Bytes file = pngFile({19, 17, depth, type, true}, interlacedRows(picture, channels, depth / 8));
            EXPECT_EQ(readPicture(file), picture) << "type " << int{type} << ", depth " << int{depth};
        }
    }
}

TEST(PictureFile, HeedsAGammaOnlyWith16Bits) {
    const std::pair<std::string, Bytes> linear = {"gAMA", {0, 1, 0x86, 0xA0}};
    EXPECT_THAT(readPicture(pngFile({.chunks = {linear, {"iCCP", {1}}}}, {0, 64, 64, 64, 255})).rgba,
                ElementsAre(64, 64, 64, 255));
    EXPECT_THAT(readPicture(pngFile({.bitDepth = 16, .colourType = 0, .chunks = {linear}}, {0, 64, 64})).rgba,
                ElementsAre(136, 136, 136, 255));
}

TEST(PictureFile, ReadsEveryFormOfDds) {
    EXPECT_THAT(readPicture(maskedDdsFile({0xFF0000, 0xFF00, 0xFF, 0}, {1, 2, 3})).rgba, ElementsAre(3, 2, 1, 255));
    EXPECT_THAT(readPicture(maskedDdsFile({0xFF, 0xFF00, 0xFF0000, 0xFF000000}, {1, 2, 3, 4})).rgba,
                ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(readPicture(dx10File(29, {1, 2, 3, 4})).rgba, ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(readPicture(dx10File(87, {1, 2, 3, 4})).rgba, ElementsAre(3, 2, 1, 4));
    EXPECT_THAT(readPicture(dx10File(71, {0, 0xF8, 0, 0, 0, 0, 0, 0})).rgba, ElementsAre(255, 0, 0, 255));
    const Bytes block = {2, 0, 0, 0, 0, 0, 0, 0, 0x1F, 0, 0, 0, 0, 0, 0, 0};
    EXPECT_THAT(readPicture(dx10File(74, block)).rgba, ElementsAre(0, 0, 255, 34));
    EXPECT_THAT(readPicture(dx10File(78, block)).rgba, ElementsAre(0, 0, 255, 2));
}

TEST(PictureFile, SaysWhyItIsRefused) {
    EXPECT_THAT(refusalOfPicture(dx10File(98, Bytes(16))), HasSubstr("is BC7, which lupatch does not read; save"));
    EXPECT_THAT(refusalOfPicture(maskedDdsFile({0xF800, 0x7E0, 0x1F, 0}, {0, 0})), HasSubstr("16 bits a texel"));
    EXPECT_THAT(refusalOfPicture(dx10File(71, Bytes(7))), HasSubstr("the DDS is cut short"));
    Bytes cube = dx10File(71, Bytes(8));
    cube[113] = 0xFE;
    EXPECT_THAT(refusalOfPicture(cube), HasSubstr("cube map"));
    EXPECT_EQ(refusalOfPicture(pngFile({.width = 8193, .height = 2}, {0})),
              "the picture is 8193x2, past lupatch's limit of 8192 on a side");
    EXPECT_THAT(refusalOfPicture(pngFile({.bitDepth = 3}, {0})), HasSubstr("the PNG is damaged"));
    EXPECT_THAT(errorOf([] { readPicture(pngFile({}, {0})); }), HasSubstr("the PNG is damaged"));
    for (const auto& [start, name] : std::map<std::string, std::string>{{"\xFF\xD8\xFF", "JPEG"},
                                                                        {"BM", "BMP"},
                                                                        {"GIF89a", "GIF"},
                                                                        {"RIFF....WEBP", "WebP"},
                                                                        {"8BPS", "PSD"},
                                                                        {"words", "neither a PNG nor a DDS"}})
        EXPECT_THAT(refusalOfPicture(toBytes(start)), HasSubstr(name));
    EXPECT_THAT(refusalOfPicture({0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0}), HasSubstr("TGA"));
}

TEST(TextureImport, WritesEveryLevelAndNothingElse) {
    for (const Format format : kTextureFormats) {
        Bytes record = noisyTexture({16, 8, format, 5});
        record[0x100] = record.back() = 77;
        const Imported imported = importPicture(record, pngOf(plainPicture(16, 8, {255, 0, 255, 255})));
        EXPECT_THAT(imported.notes, IsEmpty());
        EXPECT_EQ(pictureOf(imported.record, 1), plainPicture(8, 4, {255, 0, 255, 255}));
        EXPECT_EQ(pictureOf(imported.record, 4), plainPicture(1, 1, {255, 0, 255, 255}));
        EXPECT_EQ(imported.record[0x100], 77);
        EXPECT_EQ(imported.record.back(), 77);
    }
}

TEST(TextureImport, WeighsSmallerLevelsByAlpha) {
    const Picture picture{4, 1, {200, 0, 0, 255, 0, 200, 0, 0, 0, 0, 100, 0, 0, 0, 200, 0}};
    const Bytes record = importPicture(noisyTexture({4, 1, Format::Argb8, 2}), pngOf(picture)).record;
    EXPECT_THAT(pictureOf(record, 1).rgba, ElementsAre(200, 0, 0, 128, 0, 0, 150, 0));
}

TEST(TextureImport, ScalesTheSameShapeAndRefusesAnother) {
    const Bytes record = noisyTexture({16, 8, Format::Argb8, 1});
    for (const uint32_t height : {3, 20}) {
        const Imported imported = importPicture(record, pngOf(plainPicture(2 * height, height, {9, 8, 7, 6})));
        EXPECT_EQ(pictureOf(imported.record), plainPicture(16, 8, {9, 8, 7, 6}));
        EXPECT_THAT(imported.notes,
                    ElementsAre(HasSubstr(fmt::format("x{}, and was scaled to the texture's 16x8", height))));
    }
    EXPECT_THAT(errorOf([&] { importPicture(record, pngOf(noisyPicture(8, 8))); }),
                HasSubstr("the picture is 8x8 and the texture is 16x8"));
}

TEST(TextureImport, SaysWhenAlphaIsLost) {
    const auto notes = [](Format format, uint8_t alpha) {
        return importPicture(noisyTexture({4, 4, format, 3}), pngOf(plainPicture(4, 4, {1, 2, 3, alpha}))).notes;
    };
    EXPECT_THAT(notes(Format::Dxt1, 100), ElementsAre(HasSubstr("partly transparent")));
    EXPECT_THAT(notes(Format::Dxt1, 0), IsEmpty());
    EXPECT_THAT(notes(Format::Dxt5, 100), IsEmpty());
}

TEST(TextureImport, TakesTheBlocksOfADdsWhereTheyFit) {
    const Bytes record = noisyTexture({8, 8, Format::Dxt5, 4});
    const Bytes larger = noisyTexture({16, 16, Format::Dxt5, 3}, 2);
    const Bytes imported = importPicture(record, ddsOf(larger)).record;
    EXPECT_EQ(blocksOf(imported, 0), blocksOf(larger, 1));
    EXPECT_EQ(blocksOf(imported, 1), blocksOf(larger, 2));
    EXPECT_NE(blocksOf(imported, 3), blocksOf(record, 3));
    EXPECT_EQ(pictureOf(importPicture(noisyTexture({16, 16, Format::Argb8, 3}), ddsOf(larger)).record, 2),
              pictureOf(larger, 2));
}

TEST(TextureImport, KeepsTheBlocksThatWereNotPaintedOn) {
    const Bytes record = noisyTexture({16, 16, Format::Dxt5, 5});
    Picture picture = pictureOf(record);
    EXPECT_EQ(importPicture(record, pngOf(picture)).record, record);
    std::fill_n(picture.rgba.begin(), 16, 255);
    const Bytes before = blocksOf(record, 0);
    const Bytes after = blocksOf(importPicture(record, pngOf(picture)).record, 0);
    EXPECT_NE(after, before);
    EXPECT_EQ(Bytes(after.begin() + 16, after.end()), Bytes(before.begin() + 16, before.end()));
}

TEST(TextureImport, SeesTheFaintestEditOfAnyVisibleTexel) {
    for (const Format format : kTextureFormats) {
        const Bytes record = noisyTexture({6, 5, format, 2});
        const Picture exported = pictureOf(record);
        EXPECT_TRUE(showsTheSame(record, pngOf(exported)));
        for (size_t at = 0; at < exported.rgba.size(); at += 4) {
            Picture edited = exported;
            ++edited.rgba[at];
            EXPECT_EQ(showsTheSame(record, pngOf(edited)), exported.rgba[at + kAlpha] == 0);
        }
        Bytes dds = ddsOf(record);
        EXPECT_TRUE(showsTheSame(record, dds));
        dds.back() ^= 1;
        EXPECT_FALSE(showsTheSame(record, dds));
        EXPECT_FALSE(showsTheSame(record, pngOf(noisyPicture(5, 6))));
    }
}

TEST(TextureImport, AllowsForAnotherDecodersRounding) {
    // Every texel is two thirds of the way from a red of 8 to black, which is 2.67.
    const Bytes record = withLevels(noisyTexture({4, 4, Format::Dxt1, 1}), {{0, 8, 0, 0, 255, 255, 255, 255}});
    const auto shows = [&](uint8_t red) { return showsTheSame(record, pngOf(plainPicture(4, 4, {red, 0, 0, 255}))); };
    EXPECT_THAT((std::array{shows(1), shows(2), shows(3), shows(4)}), ElementsAre(false, true, true, false));
}

}  // namespace lupatch::texture
