#include "texture/dds_file.h"

#include <array>
#include <bit>

#include "base/error.h"
#include "texture/tiling.h"

namespace lupatch::texture {
namespace {

constexpr std::string_view kDdsSignature = "DDS ";
constexpr std::string_view kDdsSubject = "the DDS";
constexpr uint32_t kDdsHeaderBytes = 124;
constexpr uint32_t kDdsPixelFormatBytes = 32;
constexpr size_t kDdsHeightAt = 12;
constexpr size_t kDdsLevelsAt = 28;
constexpr size_t kDdsPixelFormatAt = 76;
constexpr size_t kDdsMoreCapsAt = 112;
constexpr size_t kDdsHeaderEnd = 128;

// Flags of the pixel format.
constexpr uint32_t kDdsHasAlpha = 0x1;
constexpr uint32_t kDdsHasFourLetters = 0x4;
constexpr uint32_t kDdsHasRgb = 0x40;

/// Which bits of an uncompressed texel are red, green, blue and alpha. With no bits for alpha it is opaque.
using ChannelMasks = std::array<uint32_t, 4>;
constexpr ChannelMasks kBgraMasks = {0xFF0000, 0xFF00, 0xFF, 0xFF000000};
constexpr ChannelMasks kBgrMasks = {0xFF0000, 0xFF00, 0xFF, 0};
constexpr ChannelMasks kRgbaMasks = {0xFF, 0xFF00, 0xFF0000, 0xFF000000};

struct DdsEncoding {
    Format format = Format::Argb8;
    // These two are for Format::Argb8.
    ChannelMasks masks{};
    uint32_t texelBytes = 4;
};

struct DdsContents {
    Shape shape;
    DdsEncoding encoding;
    std::vector<ByteView> levels;
};

[[noreturn]] void refuseDds(std::string_view what) {
    fail(
        "the DDS {}, which lupatch does not read; save one flat picture as PNG, or as DDS with DXT1 (BC1), DXT3 (BC2), "
        "DXT5 (BC3) or 32-bit RGBA",
        what);
}

/// From the second header, which files with the letters DX10 have. Its numbers are those of DXGI_FORMAT, where
/// most formats come three times: without a type, plain and as sRGB.
DdsEncoding readDx10Encoding(Reader& in) {
    constexpr uint32_t kVolumeDimension = 4;
    constexpr uint32_t kCubeFlag = 4;
    constexpr uint32_t kPremultipliedMode = 2;
    const uint32_t format = in.u32le();
    if (in.u32le() == kVolumeDimension) refuseDds("is a volume");
    if ((in.u32le() & kCubeFlag) != 0) refuseDds("is a cube map");
    if (in.u32le() > 1) refuseDds("is an array of pictures");
    if ((in.u32le() & 7) == kPremultipliedMode) refuseDds("has premultiplied alpha");

    const auto isOneOfThree = [&](uint32_t first) { return format >= first && format < first + 3; };
    if (isOneOfThree(70)) return {Format::Dxt1};
    if (isOneOfThree(73)) return {Format::Dxt3};
    if (isOneOfThree(76)) return {Format::Dxt5};
    if (isOneOfThree(27)) return {Format::Argb8, kRgbaMasks};
    if (format == 87 || format == 90 || format == 91) return {Format::Argb8, kBgraMasks};
    if (format == 88 || format == 92 || format == 93) return {Format::Argb8, kBgrMasks};
    if (isOneOfThree(79)) refuseDds("is BC4");
    if (isOneOfThree(82)) refuseDds("is BC5");
    if (isOneOfThree(94)) refuseDds("is BC6H");
    if (isOneOfThree(97)) refuseDds("is BC7");
    refuseDds(fmt::format("has DXGI format {}", format));
}

DdsEncoding encodingNamed(std::string_view letters) {
    for (const Format format : {Format::Dxt1, Format::Dxt3, Format::Dxt5}) {
        if (letters == formatName(format)) return {format};
    }
    if (letters == "DXT2" || letters == "DXT4") refuseDds("has premultiplied alpha");
    const bool isReadable = std::ranges::all_of(letters, [](char letter) { return letter >= ' ' && letter <= '~'; });
    refuseDds(isReadable ? fmt::format("is {}", letters) : "has 16-bit or floating-point channels");
}

/// Leaves the reader at the first level.
DdsEncoding readDdsEncoding(Reader& in) {
    const uint32_t flags = in.seek(kDdsPixelFormatAt + 4).u32le();
    const std::string_view letters = asText(in.take(4));
    const uint32_t bits = in.u32le();
    ChannelMasks masks = {in.u32le(), in.u32le(), in.u32le(), in.u32le()};
    in.seek(kDdsHeaderEnd);
    if ((flags & kDdsHasFourLetters) != 0) return letters == "DX10" ? readDx10Encoding(in) : encodingNamed(letters);

    if ((flags & kDdsHasRgb) == 0) refuseDds("has no red, green and blue");
    if (bits != 24 && bits != 32) refuseDds(fmt::format("has {} bits a texel", bits));
    if ((flags & kDdsHasAlpha) == 0 || bits == 24) masks[3] = 0;
    const auto isWholeByte = [](uint32_t mask) { return std::ranges::count(kRgbaMasks, mask) != 0; };
    if (!std::all_of(masks.begin(), masks.end() - (masks[3] == 0 ? 1 : 0), isWholeByte))
        refuseDds("has channels of other than 8 bits");
    return {Format::Argb8, masks, bits / 8};
}

DdsContents findDdsContents(ByteView file) {
    constexpr uint32_t kCubeCap = 0x200;
    constexpr uint32_t kVolumeCap = 0x200000;
    Reader in(file, kDdsSubject);
    if (in.seek(kDdsSignature.size()).u32le() != kDdsHeaderBytes)
        fail("the DDS is damaged: its header has a wrong size");
    const uint32_t height = in.seek(kDdsHeightAt).u32le();
    const Size size{in.u32le(), height};
    checkPictureSize(size);
    const uint32_t levels = std::clamp(in.seek(kDdsLevelsAt).u32le(), 1U, mostLevels(size));
    const uint32_t caps = in.seek(kDdsMoreCapsAt).u32le();
    if ((caps & kCubeCap) != 0) refuseDds("is a cube map");
    if ((caps & kVolumeCap) != 0) refuseDds("is a volume");

    const DdsEncoding encoding = readDdsEncoding(in);
    DdsContents contents{{size.width, size.height, encoding.format, levels}, encoding, {}};
    for (uint32_t level = 0; level < levels; ++level) {
        const Size texels = levelSize(contents.shape, level);
        contents.levels.push_back(in.take(encoding.format == Format::Argb8
                                              ? size_t{texels.width} * texels.height * encoding.texelBytes
                                              : levelBytes(texels, encoding.format)));
    }
    return contents;
}

Bytes ddsTexelsAsBgra(ByteView texels, const DdsEncoding& encoding) {
    Bytes bgra;
    bgra.reserve(texels.size() / encoding.texelBytes * 4);
    for (Reader in(texels, kDdsSubject); in.remaining() != 0;) {
        const uint32_t texel = encoding.texelBytes == 3 ? in.u24le() : in.u32le();
        for (const size_t channel : {2, 1, 0, 3}) {
            const uint32_t mask = encoding.masks[channel];
            bgra.push_back(static_cast<uint8_t>(mask == 0 ? 255 : texel >> std::countr_zero(mask)));
        }
    }
    return bgra;
}

}  // namespace

bool startsLikeDds(ByteView file) {
    return asText(file).starts_with(kDdsSignature);
}

Size sizeOfDds(ByteView file) {
    return levelSize(findDdsContents(file).shape, 0);
}

Levels readDds(ByteView file) {
    const DdsContents contents = findDdsContents(file);
    Levels levels{contents.shape, {}};
    for (const ByteView level : contents.levels) {
        levels.blocks.push_back(contents.shape.format == Format::Argb8 ? ddsTexelsAsBgra(level, contents.encoding)
                                                                       : toBytes(level));
    }
    return levels;
}

Bytes writeDds(const Levels& levels) {
    constexpr uint32_t kStatesSizeFormatAndLevels = 0x21007;
    constexpr uint32_t kStatesRowBytes = 0x8;
    constexpr uint32_t kStatesLevelBytes = 0x80000;
    constexpr uint32_t kTextureCap = 0x1000;
    constexpr uint32_t kSeveralLevelsCaps = 0x400008;
    const Shape& shape = levels.shape;
    const bool isDxt = shape.format != Format::Argb8;

    Bytes file = toBytes(kDdsSignature);
    const auto put = [&](std::initializer_list<uint32_t> numbers) {
        for (const uint32_t number : numbers) appendU32le(file, number);
    };
    put({kDdsHeaderBytes, kStatesSizeFormatAndLevels | (isDxt ? kStatesLevelBytes : kStatesRowBytes), shape.height,
         shape.width, isDxt ? static_cast<uint32_t>(levels.blocks[0].size()) : shape.width * 4, 0, shape.levels});
    file.resize(kDdsPixelFormatAt);
    if (isDxt) {
        put({kDdsPixelFormatBytes, kDdsHasFourLetters});
        append(file, asBytes(formatName(shape.format)));
        put({0, 0, 0, 0, 0});
    } else {
        put({kDdsPixelFormatBytes, kDdsHasRgb | kDdsHasAlpha, 0, 32});
        for (const uint32_t mask : kBgraMasks) appendU32le(file, mask);
    }
    put({kTextureCap | (shape.levels > 1 ? kSeveralLevelsCaps : 0)});
    file.resize(kDdsHeaderEnd);
    for (const Bytes& level : levels.blocks) append(file, level);
    return file;
}

}  // namespace lupatch::texture
