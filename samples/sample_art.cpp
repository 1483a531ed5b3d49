#include "sample_art.h"

#include <array>
#include <cmath>

#include "base/hash.h"
#include "mesh/mesh.h"
#include "texture/record.h"

namespace lupatch::samples {
namespace {

using Colour = std::array<int, 4>;
/// Both coordinates go from -1 to 1.
using Painter = Colour (*)(double x, double y);

constexpr uint32_t kArtFlags = 0x0CF000EF;
constexpr uint32_t kMovieType = 0x04D00001;

bool isInDisc(double x, double y, double middleX, double middleY, double radius) {
    return (x - middleX) * (x - middleX) + (y - middleY) * (y - middleY) < radius * radius;
}

Colour furWithFace(double x, double y) {
    if (isInDisc(std::abs(x), y, 0.35, -0.25, 0.11) || isInDisc(x, y, 0, 0.15, 0.13)) return {30, 20, 15, 255};
    if (isInDisc(x, y, 0, 0.3, 0.36)) return {225, 190, 140, 255};
    const int light = static_cast<int>(-25 * y);
    return {150 + light, 95 + light, 45 + light, 255};
}

Colour heart(double x, double y) {
    const bool isInside = isInDisc(std::abs(x), y, 0.38, -0.3, 0.45) || (y > -0.05 && std::abs(x) < 0.72 - 0.85 * y);
    return {215, 40, 60, isInside ? 255 : 0};
}

Colour glow(double x, double y) {
    return {255, 220, 90, static_cast<int>(255 * std::max(0.0, 1 - x * x - y * y))};
}

Colour stripes(double x, double y) {
    return static_cast<int>(4 * x + y + 8) % 2 == 0 ? Colour{40, 110, 190, 255} : Colour{240, 240, 235, 255};
}

lu::NewRecord paint(std::string_view name, const texture::Shape& shape, Painter painter, bool isSequel) {
    texture::Picture picture{shape.width, shape.height};
    for (uint32_t row = 0; row < shape.height; ++row) {
        for (uint32_t column = 0; column < shape.width; ++column) {
            for (const int part : painter((2.0 * column + 1) / shape.width - 1, (2.0 * row + 1) / shape.height - 1))
                picture.rgba.push_back(static_cast<uint8_t>(part));
        }
    }
    return {nameHash(name), isSequel ? texture::kSequelType : texture::kFirstGameType, kArtFlags,
            texture::buildRecord(shape, picture)};
}

}  // namespace

std::vector<lu::NewRecord> artOf(std::string_view container, bool isSequel) {
    using enum texture::Format;
    const auto fur = [&] { return paint("fur", {64, 64, Dxt1, 7}, furWithFace, isSequel); };
    if (container == (isSequel ? "levelcommon" : "naughtybear")) {
        const Bytes head = mesh::buildRecord({{-1, 0, 0}, {1, 0, 0}, {0, 1.5, 0}}, {nameHash("fur")});
        return {fur(), {nameHash("head"), isSequel ? mesh::kSequelType : mesh::kFirstGameType, kArtFlags, head}};
    }
    if (container == (isSequel ? "loading" : "healthpickup")) {
        return {
            fur(),
            paint("heart", {32, 32, Dxt1, 6}, heart, isSequel),
            paint("glow", {32, 32, Dxt5, 6}, glow, isSequel),
            paint("banner", {64, 16, Argb8, 1}, stripes, isSequel),
            {nameHash("hud"), kMovieType, lu::kScriptFlags, toBytes("A stand-in for the movie that draws the score.")}};
    }
    return {};
}

}  // namespace lupatch::samples
