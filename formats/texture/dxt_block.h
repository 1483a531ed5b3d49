// One DXT block: 4 by 4 texels, each of which picks a colour on the line between two stored ends.
#pragma once

#include <array>

#include "texture/record.h"

namespace lupatch::texture {

/// Red, green, blue and alpha.
using Texel = std::array<uint8_t, 4>;
/// Row by row.
using BlockTexels = std::array<Texel, 16>;

constexpr size_t kAlpha = 3;
/// DXT1 has one bit of alpha. A texel with less alpha than this becomes transparent.
constexpr uint8_t kLeastOpaqueAlpha = 128;

/// DXT leaves open how the values between the ends are rounded, so programs differ by a step or so.
enum class Rounding : uint8_t {
    /// The ends are widened to 8 bits, and their mix is rounded down. This is what lupatch exports.
    Down,
    /// The same, but the mix is rounded to the nearest value.
    Nearest,
    /// The ends are mixed as fractions, and only the result is rounded.
    OnlyAtTheEnd,
};
constexpr std::array kRoundings = {Rounding::Down, Rounding::Nearest, Rounding::OnlyAtTheEnd};

BlockTexels decodeDxtBlock(ByteView block, Format format, Rounding rounding = Rounding::Down);
void encodeDxtBlock(const BlockTexels& texels, Format format, std::span<uint8_t> block);

/// The four colours that a block with these 16-bit ends picks from. In DXT1, ends that are not in falling order
/// give three colours and transparency.
std::array<Texel, 4> dxtPalette(uint16_t first, uint16_t second, Format format, Rounding rounding = Rounding::Down);

}  // namespace lupatch::texture
