#include "texture/png_file.h"

#include <png.h>

#include "base/error.h"

namespace lupatch::texture {
namespace {

constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1A\n";
constexpr std::string_view kPngSubject = "the PNG";

struct PngHeader {
    Size size;
    uint8_t bitDepth = 0;
};

PngHeader checkedPngHeader(ByteView file) {
    Reader in(file, kPngSubject);
    in.seek(kPngSignature.size()).u32be();
    if (asText(in.take(4)) != "IHDR") fail("the PNG is damaged: it does not start with its header");
    const PngHeader header{{in.u32be(), in.u32be()}, in.u8()};
    checkPictureSize(header.size);
    return header;
}

/// The file with only the chunks that its texels depend on.
///
/// Paint programs add a gamma or a colour profile without changing the values, and libpng would then "correct" an
/// untouched picture. Only a 16-bit file keeps its gamma, since those are often saved in linear light.
Bytes withEssentialChunks(ByteView file, const PngHeader& header) {
    Bytes essential = toBytes(kPngSignature);
    Reader in(file, kPngSubject);
    in.seek(kPngSignature.size());
    for (std::string_view type; type != "IEND" && in.remaining() != 0;) {
        const size_t start = in.position();
        const uint64_t length = in.u32be();
        type = asText(in.take(4));
        in.take(length + sizeof(uint32_t));  // with its checksum
        const bool isCritical = type[0] < 'a';
        if (isCritical || type == "tRNS" || (type == "gAMA" && header.bitDepth == 16))
            append(essential, file.subspan(start, in.position() - start));
    }
    return essential;
}

/// Frees what libpng holds, also when an exception passes.
struct PngImage : png_image {
    PngImage() : png_image{} { version = PNG_IMAGE_VERSION; }
    PngImage(const PngImage&) = delete;
    PngImage& operator=(const PngImage&) = delete;
    ~PngImage() { png_image_free(this); }

    std::string_view problem() const { return message; }
};

void beginReadingPng(PngImage& image, ByteView file) {
    if (png_image_begin_read_from_memory(&image, file.data(), file.size()) == 0)
        fail("the PNG is damaged: {}", image.problem());
}

}  // namespace

bool startsLikePng(ByteView file) {
    return asText(file).starts_with(kPngSignature);
}

Size sizeOfPng(ByteView file) {
    const PngHeader header = checkedPngHeader(file);
    const Bytes essential = withEssentialChunks(file, header);
    PngImage image;
    beginReadingPng(image, essential);
    return header.size;
}

Picture readPng(ByteView file) {
    const Bytes essential = withEssentialChunks(file, checkedPngHeader(file));
    PngImage image;
    beginReadingPng(image, essential);
    image.format = PNG_FORMAT_RGBA;
    // Without this, a 16-bit file that states no gamma is taken for linear light, and comes out too bright.
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    Picture picture = blankPicture({image.width, image.height});
    if (png_image_finish_read(&image, nullptr, picture.rgba.data(), 0, nullptr) == 0)
        fail("the PNG is damaged: {}", image.problem());
    return picture;
}

Bytes pngOf(const Picture& picture) {
    PngImage image;
    image.width = picture.width;
    image.height = picture.height;
    image.format = PNG_FORMAT_RGBA;
    image.flags = PNG_IMAGE_FLAG_FAST;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    Bytes file(size);
    if (png_image_write_to_memory(&image, file.data(), &size, 0, picture.rgba.data(), 0, nullptr) == 0)
        fail("the PNG could not be made: {}", image.problem());
    file.resize(size);
    file.shrink_to_fit();
    return file;
}

}  // namespace lupatch::texture
