// Importing a picture, beside ImageMagick's `convert` making a DDS with the same format and levels.
#include <cmath>
#include <ctime>
#include <random>

#include <thread>
#include "base/text.h"
#include "bench.h"
#include "lu/build.h"
#include "platform/parallel.h"
#include "platform/scope.h"
#include "run_cost.h"
#include "texture/dds_file.h"
#include "texture/import.h"

namespace lupatch::bench {
namespace {

constexpr uint32_t kPhotographSide = 1024;
constexpr uint32_t kPhotographLevels = 11;
constexpr int kImportRounds = 5;

/// Noise with detail at every scale, fainter as it gets finer, as in nature. Its values lie around 0.
std::vector<double> cloudyNoise(std::mt19937& random, double fading) {
    std::vector<double> noise(kPhotographSide * kPhotographSide);
    double strength = 1;
    for (uint32_t cell = kPhotographSide / 4; cell > 0; cell /= 2, strength *= fading) {
        const uint32_t corners = kPhotographSide / cell + 1;
        std::vector<double> grid(size_t{corners} * corners);
        for (double& value : grid) value = strength * (static_cast<double>(random()) / UINT32_MAX - 0.5);
        for (size_t at = 0; at < noise.size(); ++at) {
            const size_t x = at % kPhotographSide;
            const size_t y = at / kPhotographSide;
            const size_t corner = y / cell * corners + x / cell;
            const auto along = [&](size_t left) {
                return std::lerp(grid[left], grid[left + 1], static_cast<double>(x % cell) / cell);
            };
            noise[at] += std::lerp(along(corner), along(corner + corners), static_cast<double>(y % cell) / cell);
        }
    }
    return noise;
}

/// Objects with sharp outlines under grainy light, in colours that change more slowly than the light does.
texture::Picture photograph() {
    std::mt19937 random(1);
    const std::vector<double> light = cloudyNoise(random, 0.75);
    const std::vector<double> objects = cloudyNoise(random, 0.5);
    texture::Picture picture{kPhotographSide, kPhotographSide, Bytes(light.size() * 4, 255)};
    for (size_t channel = 0; channel < 3; ++channel) {
        const std::vector<double> tint = cloudyNoise(random, 0.6);
        for (size_t at = 0; at < light.size(); ++at) {
            const double paint = std::sin(std::floor(objects[at] * 6) * (2 + 0.3 * static_cast<double>(channel)));
            const double value = 120 + 100 * light[at] + 50 * tint[at] + 40 * paint;
            picture.rgba[4 * at + channel] = static_cast<uint8_t>(std::clamp(value, 0.0, 255.0));
        }
    }
    return picture;
}

/// The root of the mean squared difference in red, green and blue, in steps of 1/255.
double colourError(const texture::Picture& picture, const texture::Picture& truth) {
    double squares = 0;
    for (size_t at = 0; at < truth.rgba.size(); ++at) {
        if (at % 4 != 3) squares += std::pow(picture.rgba[at] - truth.rgba[at], 2);
    }
    return std::sqrt(squares / (3.0 * truth.width * truth.height));
}

void compareImports(const texture::Picture& picture, const fs::path& png, texture::Format format) {
    const texture::Shape shape{picture.width, picture.height, format, kPhotographLevels};
    const Bytes record = texture::buildRecord(shape, texture::blankPicture(picture.size()));
    Bytes imported;
    const double ourSeconds = typical(kImportRounds, [&] {
        const std::clock_t start = std::clock();
        imported = texture::importPicture(record, readFile(png)).record;
        return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    });

    const fs::path dds = png.parent_path() / "converted.dds";
    const std::string compression = "dds:compression=" + lowerCase(texture::formatName(format));
    const double theirSeconds = typical(kImportRounds, [&] {
        return costOfProgram({"convert", pathText(png), "-define", compression, pathText(dds)}).processorSeconds;
    });
    const Bytes converted = readFile(dds);
    if (texture::readDds(converted).shape != shape) fail("convert made another format, or other levels");

    const double ourError = colourError(texture::pictureOf(imported), picture);
    const double theirError = colourError(texture::readPicture(converted), picture);
    const std::string work = fmt::format("Import a 1024×1024 PNG as {} with its levels", texture::formatName(format));
    report(work + ": CPU time", "At most ImageMagick's",
           fmt::format("{:.2f} times ({:.0f} ms against {:.0f} ms)", ourSeconds / theirSeconds, ourSeconds * 1000,
                       theirSeconds * 1000));
    report(work + ": error", "At most 0.9 of ImageMagick's",
           fmt::format("{:.2f} times (RMSE {:.2f} against {:.2f})", ourError / theirError, ourError, theirError));
}

/// 1,000 textures of 512×512 in 50 containers. Each container has the same 20 pictures, under hashes of its own.
void writeGameOfTextures(const fs::path& game) {
    constexpr uint32_t kSide = 512;
    const texture::Picture whole = photograph();
    std::vector<lu::NewRecord> records(20);
    for (size_t i = 0; i < records.size(); ++i) {
        texture::Picture part{kSide, kSide};
        for (size_t row = 0; row < kSide; ++row)
            append(part.rgba, ByteView(whole.rgba).subspan(4 * (row + 25 * i) * kPhotographSide, 4 * kSide));
        records[i] = {0, texture::kFirstGameType, 0x0CF000EF,
                      texture::buildRecord({kSide, kSide, texture::Format::Dxt1, kPhotographLevels - 1}, part)};
    }
    makeFolders(game);
    forEachIndex(50, "", {}, [&](size_t number) {
        std::vector<lu::NewRecord> own = records;
        for (size_t i = 0; i < own.size(); ++i) own[i].hash = static_cast<uint32_t>(100 * number + i + 1);
        writeScratchFile(game / fmt::format("c{}.lu", number), lu::buildContainer(own));
    });
}

void benchExport(const fs::path& folder) {
    inAnotherProcess([&] { writeGameOfTextures(folder / "game"); });
    const RunCost cost = costOf({"texture", "export", pathText(folder / "game"), pathText(folder / "exported")});
    report(fmt::format("Export {} textures of 512×512", scanFolder(folder / "exported").files.size()),
           "every core; under 200 MB",
           fmt::format("{:.2f} of {} cores ({:.1f} s); {:.0f} MB", cost.processorSeconds / cost.seconds,
                       std::thread::hardware_concurrency(), cost.seconds, cost.megabytes));
}

}  // namespace

void benchPictures(const fs::path& scratch) {
    benchExport(scratch / "pictures");
    const texture::Picture picture = photograph();
    const fs::path png = scratch / "pictures" / "photograph.png";
    makeFolders(png.parent_path());
    writeScratchFile(png, texture::pngOf(picture));
    for (const texture::Format format : {texture::Format::Dxt1, texture::Format::Dxt5})
        compareImports(picture, png, format);
}

}  // namespace lupatch::bench
