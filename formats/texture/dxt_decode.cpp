#include "texture/dxt_block.h"

namespace lupatch::texture {
namespace {

/// The value `step` of `steps` along the way from one end to the other, as 8 bits. The ends have `bits` bits.
uint8_t mixEnds(uint32_t from, uint32_t to, uint32_t bits, uint32_t step, uint32_t steps, Rounding rounding) {
    if (rounding == Rounding::OnlyAtTheEnd) {
        const uint32_t whole = steps * ((1U << bits) - 1);
        return static_cast<uint8_t>((255 * (from * (steps - step) + to * step) + whole / 2) / whole);
    }
    const auto widened = [&](uint32_t end) { return end << (8 - bits) | end >> (2 * bits - 8); };
    const uint32_t sum = widened(from) * (steps - step) + widened(to) * step;
    return static_cast<uint8_t>((sum + (rounding == Rounding::Nearest ? steps / 2 : 0)) / steps);
}

/// Of DXT5. Ends that are not in falling order give up two steps between them for exact 0 and 255.
std::array<uint8_t, 8> alphaPalette(uint8_t first, uint8_t second, Rounding rounding) {
    std::array<uint8_t, 8> palette = {first, second, 0, 0, 0, 0, 0, 255};
    const uint32_t steps = first > second ? 7 : 5;
    for (uint32_t step = 1; step < steps; ++step) palette[step + 1] = mixEnds(first, second, 8, step, steps, rounding);
    return palette;
}

}  // namespace

std::array<Texel, 4> dxtPalette(uint16_t first, uint16_t second, Format format, Rounding rounding) {
    const auto between = [&](uint32_t step, uint32_t steps) {
        return Texel{mixEnds(first >> 11, second >> 11, 5, step, steps, rounding),
                     mixEnds(first >> 5 & 63, second >> 5 & 63, 6, step, steps, rounding),
                     mixEnds(first & 31, second & 31, 5, step, steps, rounding), 255};
    };
    if (format == Format::Dxt1 && first <= second) return {between(0, 1), between(1, 1), between(1, 2), Texel{}};
    return {between(0, 1), between(1, 1), between(1, 3), between(2, 3)};
}

BlockTexels decodeDxtBlock(ByteView block, Format format, Rounding rounding) {
    Reader in(block, "a DXT block");
    const uint64_t alphas = format == Format::Dxt1 ? 0 : in.u64le();
    const uint16_t first = in.u16le();
    const uint16_t second = in.u16le();
    const uint32_t picks = in.u32le();

    BlockTexels texels;
    const std::array<Texel, 4> colours = dxtPalette(first, second, format, rounding);
    for (size_t i = 0; i < texels.size(); ++i) texels[i] = colours[picks >> (2 * i) & 3];
    if (format == Format::Dxt3) {
        for (size_t i = 0; i < texels.size(); ++i)
            texels[i][kAlpha] = static_cast<uint8_t>(17 * (alphas >> (4 * i) & 15));
    } else if (format == Format::Dxt5) {
        const std::array<uint8_t, 8> palette = alphaPalette(block[0], block[1], rounding);
        for (size_t i = 0; i < texels.size(); ++i) texels[i][kAlpha] = palette[alphas >> (16 + 3 * i) & 7];
    }
    return texels;
}

}  // namespace lupatch::texture
