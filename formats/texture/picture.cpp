#include "texture/picture.h"

#include "base/limits.h"
#include "texture/blocks.h"
#include "texture/dds_file.h"
#include "texture/png_file.h"

namespace lupatch::texture {
namespace {

/// TGA has no signature at its start, and older files have none at their end either.
bool looksLikeTga(ByteView file) {
    constexpr size_t kTgaHeaderBytes = 18;
    if (file.size() < kTgaHeaderBytes) return false;
    const auto isOneOf = [&](size_t at, std::initializer_list<uint8_t> values) {
        return std::ranges::count(values, file[at]) != 0;
    };
    // Whether it has a palette, the kind of picture, and the bits of a pixel.
    return isOneOf(1, {0, 1}) && isOneOf(2, {1, 2, 3, 9, 10, 11}) && isOneOf(16, {8, 15, 16, 24, 32});
}

/// Empty for a file that is no picture that we know.
std::string_view otherKindOfPicture(ByteView file) {
    using namespace std::string_view_literals;
    const std::string_view text = asText(file);
    if (text.starts_with("\xFF\xD8\xFF")) return "a JPEG";
    if (text.starts_with("BM")) return "a BMP";
    if (text.starts_with("GIF8")) return "a GIF";
    if (text.starts_with("RIFF") && text.size() >= 12 && text.substr(8, 4) == "WEBP") return "a WebP";
    if (text.starts_with("8BPS")) return "a Photoshop document (PSD)";
    if (text.starts_with("gimp xcf")) return "a GIMP document (XCF)";
    if (text.starts_with("II*\0"sv) || text.starts_with("MM\0*"sv)) return "a TIFF";
    return looksLikeTga(file) ? "a TGA" : "";
}

[[noreturn]] void refuseOtherFile(ByteView file) {
    if (file.empty()) fail("the picture's file is empty");
    const std::string_view kind = otherKindOfPicture(file);
    if (kind.empty()) fail("the file is neither a PNG nor a DDS");
    fail("the file is {}, which lupatch does not read; save it as PNG or DDS", kind);
}

}  // namespace

Picture blankPicture(Size size) {
    return {size.width, size.height, Bytes(size_t{size.width} * size.height * 4)};
}

void checkPictureSize(Size size) {
    if (size.width == 0 || size.height == 0) fail("the picture is {}x{}, so it is empty", size.width, size.height);
    if (std::max(size.width, size.height) > limits::kPictureSide)
        fail("the picture is {}x{}, past lupatch's limit of {} on a side", size.width, size.height,
             limits::kPictureSide);
}

Size sizeOfPicture(ByteView file) {
    if (startsLikePng(file)) return sizeOfPng(file);
    if (startsLikeDds(file)) return sizeOfDds(file);
    refuseOtherFile(file);
}

void checkPictureHeader(ByteView file) {
    sizeOfPicture(file);
}

Picture readPicture(ByteView file) {
    if (startsLikePng(file)) return readPng(file);
    if (!startsLikeDds(file)) refuseOtherFile(file);
    const Levels dds = readDds(file);
    return decodeBlocks(dds.blocks[0], dds.shape.format, levelSize(dds.shape, 0));
}

}  // namespace lupatch::texture
