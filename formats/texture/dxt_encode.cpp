#include <algorithm>
#include <bit>

#include "texture/dxt_block.h"
#include "texture/stb_code.h"

namespace lupatch::texture {
namespace {

bool isCutOut(const Texel& texel) {
    return texel[kAlpha] < kLeastOpaqueAlpha;
}

uint32_t colourDistance(const Texel& a, const Texel& b) {
    int sum = 0;
    for (size_t channel = 0; channel < kAlpha; ++channel) sum += (a[channel] - b[channel]) * (a[channel] - b[channel]);
    return static_cast<uint32_t>(sum);
}

uint16_t asBlockEnd(const Texel& texel) {
    const auto narrowed = [&](size_t channel, int most) { return (texel[channel] * most + 127) / 255; };
    return static_cast<uint16_t>(narrowed(0, 31) << 11 | narrowed(1, 63) << 5 | narrowed(2, 31));
}

/// A DXT1 block with three colours and transparency.
struct CutOutBlock {
    uint16_t low = 0;
    uint16_t high = 0;
    uint32_t picks = 0;
    uint32_t error = 0;
};

CutOutBlock cutOutWithEnds(const BlockTexels& texels, uint16_t oneEnd, uint16_t otherEnd) {
    constexpr uint32_t kTransparentPick = 3;
    CutOutBlock block{std::min(oneEnd, otherEnd), std::max(oneEnd, otherEnd)};
    const std::array<Texel, 4> palette = dxtPalette(block.low, block.high, Format::Dxt1);
    for (size_t i = 0; i < texels.size(); ++i) {
        uint32_t pick = kTransparentPick;
        if (!isCutOut(texels[i])) {
            const auto distance = [&](uint32_t entry) { return colourDistance(texels[i], palette[entry]); };
            pick = distance(1) < distance(0) ? 1 : 0;
            if (distance(2) < distance(pick)) pick = 2;
            block.error += distance(pick);
        }
        block.picks |= pick << (2 * i);
    }
    return block;
}

/// The two visible texels that differ most, as ends.
std::pair<uint16_t, uint16_t> farthestEnds(const BlockTexels& texels) {
    std::pair<uint16_t, uint16_t> ends;
    uint32_t farthest = 0;
    for (size_t i = 0; i < texels.size(); ++i) {
        for (size_t j = i; j < texels.size(); ++j) {
            if (isCutOut(texels[i]) || isCutOut(texels[j])) continue;
            const uint32_t distance = colourDistance(texels[i], texels[j]);
            if (distance < farthest) continue;
            farthest = distance;
            ends = {asBlockEnd(texels[i]), asBlockEnd(texels[j])};
        }
    }
    return ends;
}

/// Starts from the extremes, and moves an end by one step of one channel for as long as that helps.
CutOutBlock bestCutOut(const BlockTexels& texels) {
    constexpr std::array<int, 6> kSteps = {1 << 11, -(1 << 11), 1 << 5, -(1 << 5), 1, -1};
    const auto [oneEnd, otherEnd] = farthestEnds(texels);
    CutOutBlock best = cutOutWithEnds(texels, oneEnd, otherEnd);
    const auto tryEnds = [&](int low, int high) {
        // A step past a channel's range spills into the next channel. That is still a colour, and is judged as one.
        const CutOutBlock tried = cutOutWithEnds(texels, static_cast<uint16_t>(low), static_cast<uint16_t>(high));
        if (tried.error < best.error) best = tried;
    };
    for (uint32_t before = UINT32_MAX; best.error != 0 && best.error < before;) {
        before = best.error;
        for (const int step : kSteps) {
            tryEnds(best.low + step, best.high);
            tryEnds(best.low, best.high + step);
        }
    }
    return best;
}

void encodeCutOut(const BlockTexels& texels, std::span<uint8_t> out) {
    const CutOutBlock block = bestCutOut(texels);
    const uint64_t bits = block.low | uint64_t{block.high} << 16 | uint64_t{block.picks} << 32;
    for (size_t i = 0; i < out.size(); ++i) out[i] = static_cast<uint8_t>(bits >> (8 * i));
}

void encodeFourColours(BlockTexels texels, std::span<uint8_t> out) {
    // stb finds a block of one colour by comparing whole texels.
    for (Texel& texel : texels) texel[kAlpha] = 255;
    stbEncodeColours(std::bit_cast<std::array<uint8_t, 64>>(texels).data(), out.data());
}

void encodeAlphas(const BlockTexels& texels, Format format, std::span<uint8_t> out) {
    std::array<uint8_t, 16> alphas{};
    for (size_t i = 0; i < texels.size(); ++i) alphas[i] = texels[i][kAlpha];
    if (format == Format::Dxt5) return stbEncodeAlphas(alphas.data(), out.data());
    const auto fourBits = [&](size_t i) { return (alphas[i] + 8) / 17; };
    for (size_t i = 0; i < out.size(); ++i) out[i] = static_cast<uint8_t>(fourBits(2 * i) | fourBits(2 * i + 1) << 4);
}

}  // namespace

void encodeDxtBlock(const BlockTexels& texels, Format format, std::span<uint8_t> block) {
    if (format == Format::Dxt1 && std::ranges::any_of(texels, isCutOut)) return encodeCutOut(texels, block);
    if (format != Format::Dxt1) encodeAlphas(texels, format, block.first(8));
    encodeFourColours(texels, block.last(8));
}

}  // namespace lupatch::texture
