// Extracts a generated disc image and package of several gigabytes, beside cp and sha1sum on the same file.
#include <sys/wait.h>
#include <unistd.h>

#include <random>

#include "bench.h"
#include "run_cost.h"
#include "support/child_process.h"
#include "support/xbox_writer.h"

namespace lupatch::bench {
namespace {

/// About 3 GB in the proportions of a game: a thousand containers, and a few long streams.
test::ImageItems itemsOfLargeGame(ByteView noise) {
    test::ImageItems items = {test::folderItem("lu"), test::folderItem("streams")};
    for (uint64_t i = 0; i < 1000; ++i)
        items.push_back({fmt::format("c{:03}.bin", i), 0, false, noise, i % 3 == 0 ? 20'000 + i : i * 6'007});
    for (uint64_t i = 0; i < 4; ++i) items.push_back({fmt::format("s{}.bin", i), 1, false, noise, 250'000'000 + i});
    return items;
}

/// In a process of its own, since a child's peak memory starts from its parent's.
void generateImage(const fs::path& path,
                   const std::function<void(const test::ImageItems&, const test::PutBytes&)>& write) {
    const pid_t child = fork();
    if (child == 0) {
        Bytes noise(1'000'003);
        std::ranges::generate(noise, [random = std::mt19937(1)]() mutable { return static_cast<uint8_t>(random()); });
        const std::unique_ptr<OutputFile> file = Disk::real().create(path, {});
        write(itemsOfLargeGame(noise), [&](uint64_t at, ByteView bytes) { file->overwrite(at, bytes); });
        file->flush();
        _exit(0);
    }
    if (test::exitCodeOf(child) != 0) fail("{} could not be generated", pathText(path));
}

double secondsOfTool(const std::vector<std::string>& arguments) {
    return secondsOf([&] {
        if (test::exitCodeOf(test::startProcess(arguments)) != 0) fail("{} failed", arguments[0]);
    });
}

/// Neither side waits for the disk, and each starts with nothing left to write back.
void measureExtraction(std::string_view what, const fs::path& image, bool isHashed) {
    const fs::path output = image.parent_path() / "output";
    double megabytes = 0;
    const double ratio = typical(5, [&] {
        double plain = secondsOfTool({"cp", "--reflink=never", image, output});
        fs::remove(output);
        if (isHashed) plain += secondsOfTool({"sha1sum", image});
        const RunCost cost = costOf({"extract", image, output});
        fs::remove_all(output);
        megabytes = std::max(megabytes, cost.megabytes);
        return cost.seconds / plain;
    });
    const std::string_view baseline = isHashed ? "`cp` and `sha1sum`" : "`cp`";
    report(fmt::format("Extract {} of {:.1f} GB", what, static_cast<double>(fs::file_size(image)) / 1e9),
           fmt::format("1.2 × {}; 100 MB", baseline), fmt::format("{:.2f} ×; {:.0f} MB", ratio, megabytes));
    fs::remove(image);
}

}  // namespace

void benchImages(const fs::path& scratch) {
    const fs::path image = scratch / "images" / "image";
    makeFolders(image.parent_path());
    generateImage(image, [](const auto& items, const auto& put) { test::writeDisc(items, put); });
    measureExtraction("a disc image", image, false);
    for (const bool scattered : {false, true}) {
        generateImage(image, [&](const auto& items, const auto& put) {
            test::writePackage(items, put, {.scattered = scattered});
        });
        measureExtraction(scattered ? "a package with shuffled blocks" : "a package", image, true);
    }
}

}  // namespace lupatch::bench
