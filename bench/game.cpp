#include <sys/wait.h>
#include <unistd.h>

#include <thread>

#include "bench.h"
#include "generated_game.h"
#include "lu/container.h"
#include "platform/parallel.h"
#include "support/child_process.h"
#include "support/mspack_lzx.h"

namespace lupatch::bench {
namespace {

constexpr int kContainers = 998;

struct Cost {
    double seconds = 0;
    double megabytes = 0;
};

Cost costOf(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), LUPATCH_PROGRAM);
    int status = 0;
    rusage usage{};
    const double seconds = secondsOf([&] { wait4(test::startProcess(arguments), &status, 0, &usage); });
    if (status != 0) fail("lupatch {} failed", arguments[1]);
    return {seconds, static_cast<double>(usage.ru_maxrss) * 1024 / 1e6};
}

fs::path containerPath(const fs::path& game, size_t number) {
    return game / fmt::format("c{:03}.lu", number);
}

/// In another process, so that this one stays small.
void generateGames(const fs::path& scratch) {
    const pid_t child = fork();
    if (child != 0) {
        if (test::exitCodeOf(child) != 0) fail("the game could not be generated");
        return;
    }
    for (const char* name : {"game", "tenth"}) makeFolders(scratch / name);
    forEachIndex(kContainers, "", {}, [&](size_t i) {
        const Bytes bytes = generatedContainer(static_cast<int>(i), i % 3 == 0 ? 2 : 1);
        writeScratchFile(containerPath(scratch / "game", i), bytes);
        if (i < kContainers / 10 + 1) writeScratchFile(containerPath(scratch / "tenth", i), bytes);
    });
    for (const int segments : {30, 300})
        writeScratchFile(scratch / std::to_string(segments) / "big.lu", generatedContainer(0, segments));
    sync();
    _exit(0);
}

double mspackOnScriptSegments(const fs::path& game) {
    double seconds = 0;
    for (size_t i = 0; i < kContainers; ++i) {
        const InputFile file(containerPath(game, i));
        const lu::Container container = lu::readContainer(file);
        if (std::ranges::count(container.records, lu::kScriptType, &lu::Record::type) == 0) continue;
        const lu::Segment& segment = container.segments[0];
        const Bytes cabinet =
            test::lzxCabinet(file.read(segment.fileOffset, segment.storedSize), container.window, segment.plainSize);
        seconds += secondsOf([&] { test::mspackExtract(cabinet); });
    }
    return seconds;
}

double copyAndFlush(const fs::path& from, const fs::path& to) {
    makeFolders(to);
    return secondsOf([&] {
        for (size_t i = 0; i < 12; ++i) {
            const InputFile source(containerPath(from, i));
            const auto copy = Disk::real().create(containerPath(to, i), {});
            copy->copy(source, 0, source.size());
            copy->flush();
        }
    });
}

}  // namespace

void benchGame(const fs::path& scratch) {
    generateGames(scratch);
    const std::string game = pathText(scratch / "game");
    double peak = 0;
    const auto run = [&](const std::vector<std::string>& arguments) {
        const Cost cost = costOf(arguments);
        peak = std::max(peak, cost.megabytes);
        return cost.seconds;
    };
    const auto firstList = [&](const std::string& folder) {
        fs::remove_all(scratch / "cache");
        return run({"list", folder});
    };
    // In turns, so that a slow minute of the machine falls on both.
    const double growth = typical(7, [&] {
        const double tenth = firstList(pathText(scratch / "tenth"));
        return firstList(game) / tenth;
    });
    const double first = typical(3, [&] { return firstList(game); });
    const double again = typical(9, [&] { return run({"list", game}); });
    const double mspack = mspackOnScriptSegments(game);
    report("First `list`, against libmspack on the segments with scripts", "at most 0.5",
           fmt::format("{:.2f} ({:.2f} s)", first / mspack, first));
    report("`list` again, against the same", "at most 0.05",
           fmt::format("{:.3f} ({:.0f} ms)", again / mspack, again * 1000));

    // Each round is a first ship: from the compressed originals, with nothing kept yet.
    std::vector<double> ratios;
    const double set = typical(7, [&] {
        const double copy = copyAndFlush(game, scratch / "copies" / std::to_string(ratios.size()));
        const double seconds = run({"set", game, "finishingscare=750"});
        ratios.push_back(seconds / (3 * copy + again));
        run({"undo", game});
        fs::remove_all(scratch / "game" / ".lupatch");
        sync();
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
        run({"list", game});
        return seconds;
    });
    std::ranges::sort(ratios);
    report("`set` of 12 copies, against 3 × copying and flushing them plus a `list`", "at most 1",
           fmt::format("{:.2f} ({:.0f} ms)", ratios[ratios.size() / 2], set * 1000));
    report("Peak memory of all these", "under 200 MB", fmt::format("{:.0f} MB", peak));

    const auto memoryFor = [&](const char* folder) {
        return costOf({"set", pathText(scratch / folder), "finishingscare=750"}).megabytes;
    };
    report("Peak memory of `set`, container of 300 MiB against 30 MiB", "well under 10×",
           fmt::format("{:.1f}×", memoryFor("300") / memoryFor("30")));
    report("First `list`, 998 containers against 100", "at most 11×", fmt::format("{:.1f}×", growth));
}

}  // namespace lupatch::bench
