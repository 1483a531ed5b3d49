#include "texture/png_file.h"

#include <png.h>

#include <array>
#include <csetjmp>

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

/// Reads through libpng's full interface. Its simple one mixes up the rows of a file that is 16-bit and interlaced.
class PngReader {
public:
    explicit PngReader(ByteView file)
        : essential_(withEssentialChunks(file, checkedPngHeader(file))),
          rest_(essential_),
          png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, stop, [](png_structp, png_const_charp) {})),
          info_(png_create_info_struct(png_)) {
        png_set_read_fn(png_, this, takeBytes);
    }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    Size readHeader() {
        if (!info_) throw std::bad_alloc();
        run([this] { png_read_info(png_, info_); });
        return {png_get_image_width(png_, info_), png_get_image_height(png_, info_)};
    }

    Picture readPicture() {
        Picture picture = blankPicture(readHeader());
        std::vector<png_bytep> rows;
        for (size_t y = 0; y < picture.height; ++y) rows.push_back(&picture.rgba[4 * y * picture.width]);
        run([&] {
            png_set_expand(png_);
            png_set_scale_16(png_);
            png_set_gray_to_rgb(png_);
            png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
            if (png_get_valid(png_, info_, PNG_INFO_gAMA) != 0)
                png_set_alpha_mode(png_, PNG_ALPHA_PNG, PNG_DEFAULT_sRGB);
            png_read_image(png_, rows.data());
        });
        return picture;
    }

private:
    /// libpng leaves `work` by longjmp, so that must own nothing.
    template <class Work>
    void run(const Work& work) {
        if (setjmp(png_jmpbuf(png_)) != 0) fail("the PNG is damaged: {}", problem_.data());
        work();
    }

    static void stop(png_structp png, png_const_charp message) {
        std::array<char, 128>& problem = static_cast<PngReader*>(png_get_error_ptr(png))->problem_;
        std::string_view(message).copy(problem.data(), problem.size() - 1);
        png_longjmp(png, 1);
    }

    static void takeBytes(png_structp png, png_bytep out, size_t size) {
        ByteView& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
        if (size > rest.size()) png_error(png, "it ends too soon");
        std::ranges::copy(rest.first(size), out);
        rest = rest.subspan(size);
    }

    Bytes essential_;
    ByteView rest_;
    std::array<char, 128> problem_{};
    png_structp png_;
    png_infop info_;
};

}  // namespace

bool startsLikePng(ByteView file) {
    return asText(file).starts_with(kPngSignature);
}

Size sizeOfPng(ByteView file) {
    return PngReader(file).readHeader();
}

Picture readPng(ByteView file) {
    return PngReader(file).readPicture();
}

Bytes pngOf(const Picture& picture) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = picture.width;
    image.height = picture.height;
    image.format = PNG_FORMAT_RGBA;
    image.flags = PNG_IMAGE_FLAG_FAST;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    Bytes file(size);
    if (png_image_write_to_memory(&image, file.data(), &size, 0, picture.rgba.data(), 0, nullptr) == 0)
        fail("the PNG could not be made: {}", std::string_view(image.message));
    file.resize(size);
    file.shrink_to_fit();
    return file;
}

}  // namespace lupatch::texture
