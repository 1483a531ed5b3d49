// Pictures, and their files in forms that lupatch reads but does not write.
#pragma once

#include <array>
#include <string>

#include "texture/record.h"

namespace lupatch::test {

constexpr std::array kTextureFormats = {texture::Format::Dxt1, texture::Format::Dxt3, texture::Format::Dxt5,
                                        texture::Format::Argb8};

/// Random in every channel, alpha included.
texture::Picture noisyPicture(uint32_t width, uint32_t height, uint32_t seed = 1);
texture::Picture plainPicture(uint32_t width, uint32_t height, const Bytes& rgba);

struct PngForm {
    uint32_t width = 1;
    uint32_t height = 1;
    uint8_t bitDepth = 8;
    uint8_t colourType = 6;
    bool interlaced = false;
    /// They go between the header and the rows.
    std::vector<std::pair<std::string, Bytes>> chunks;
};

/// Each row starts with the number of its filter.
Bytes pngFile(const PngForm& form, const Bytes& rows);

/// A DDS of one texel, with the DX10 header.
Bytes dx10File(uint32_t dxgiFormat, const Bytes& content);
/// An uncompressed DDS of one texel. The masks are for red, green, blue and alpha.
Bytes maskedDdsFile(const std::array<uint32_t, 4>& masks, const Bytes& texel);

}  // namespace lupatch::test
