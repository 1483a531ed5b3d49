#include <sys/inotify.h>
#include <unistd.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "app/workspace.h"
#include "bench.h"
#include "checks/check_code.h"
#include "generated_game.h"
#include "lu/language_file.h"
#include "platform/parallel.h"
#include "run_cost.h"
#include "support/mspack_lzx.h"

namespace lupatch::bench {
namespace {

// Every ninth container has five language files. That makes 355 of 998 files as in retail, and 35 of 100.
constexpr int kContainers = 643;
constexpr int kContainersOfTenth = 65;

fs::path containerPath(const fs::path& game, size_t number) {
    return game / fmt::format("c{:03}.lu", number);
}

void generateGames(const fs::path& scratch) {
    for (const char* name : {"game", "tenth"}) makeFolders(scratch / name);
    forEachIndex(kContainers, "", {}, [&](size_t i) {
        const Bytes bytes = generatedContainer(static_cast<int>(i), i % 3 == 0 ? 2 : 1);
        writeScratchFile(containerPath(scratch / "game", i), bytes);
        if (i < kContainersOfTenth) writeScratchFile(containerPath(scratch / "tenth", i), bytes);
        if (i % 9 != 8) return;
        for (const char* language : {"en_us", "fr_fr", "de_de", "es_es", "it_it"}) {
            // The last stands for the global container, which has the most text.
            const Bytes text = generatedLanguageFile(static_cast<int>(i), language, i + 9 < kContainers ? 50 : 2000);
            const std::string name = fmt::format("c{:03}.{}.lu", i, language);
            writeScratchFile(scratch / "game" / name, text);
            if (i < kContainersOfTenth) writeScratchFile(scratch / "tenth" / name, text);
        }
    });
    for (const int segments : {30, 300})
        writeScratchFile(scratch / std::to_string(segments) / "big.lu", generatedContainer(0, segments));
    sync();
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

/// How often the command opens a language file of the game, or the index of their text.
int textOpenedBy(const std::vector<std::string>& arguments, const fs::path& game) {
    const int watcher = inotify_init1(IN_NONBLOCK);
    for (const fs::path& folder : {game, cacheFolder().value() / "index"}) {
        if (inotify_add_watch(watcher, folder.c_str(), IN_OPEN) < 0) fail("{} cannot be watched", pathText(folder));
    }
    costOf(arguments);
    int opened = 0;
    alignas(inotify_event) char events[4096];
    for (ssize_t size = 0; (size = read(watcher, events, sizeof(events))) > 0;) {
        for (const char* at = events; at < events + size;) {
            const auto* event = reinterpret_cast<const inotify_event*>(at);
            const std::string_view name = event->len == 0 ? "" : event->name;
            opened += !lu::languageOfFile(name).empty() || name.ends_with("-text") ? 1 : 0;
            at += sizeof(inotify_event) + event->len;
        }
    }
    close(watcher);
    return opened;
}

/// Shows that the figures are those of a game with tables and text.
void reportContent(const std::string& game, const fs::path& output) {
    costOf({"table", game, "--json"}, pathText(output));
    const auto tables = nlohmann::json::parse(readTextFile(output));
    size_t rows = 0;
    size_t strings = 0;
    for (const auto& table : tables) {
        if (table["name"] == "text") {
            strings = table["rows"];
        } else {
            rows += table["rows"].get<size_t>();
        }
    }
    if (rows == 0 || strings == 0) fail("the generated game has no tables, or no text");
    costOf({"table", game, "texture", "--json"}, pathText(output));
    report("Tables, text and textures in the generated game", "some",
           fmt::format("{} tables with {} rows; {} strings; {} textures", tables.size() - 1, rows, strings,
                       nlohmann::json::parse(readTextFile(output)).size()));
}

void benchText(const std::string& game) {
    const std::vector<std::string> search = {"grep", game, "638-199", "--text"};
    const int openedBySearch = textOpenedBy(search, toPath(game));
    double seconds = 0;
    const double ratio = typical(9, [&] {
        seconds = costOf(search).seconds;
        return seconds / costOf({"list", game}).seconds;
    });
    report("`grep --text` over 355 language files, against a `list`", "at most 3",
           fmt::format("{:.2f} ({:.0f} ms)", ratio, seconds * 1000));
    report("Files of text that a `list` opens", "0",
           fmt::format("{} (a first search opens {})", textOpenedBy({"list", game}, toPath(game)), openedBySearch));
}

/// A `put` checks the game as it would be and, if that gives a finding, as it is. Each starts from the packed index.
void benchChecking(const fs::path& scratch) {
    const std::string game = pathText(scratch / "game");
    const fs::path script = scratch / "edited.lua";
    costOf({"cat", game, "finishingscare"}, pathText(script));
    const std::string text = readTextFile(script);
    double put = 0;
    int round = 0;
    const double share = typical(7, [&] {
        std::string added;
        for (int i = 0; i < 20; ++i)
            added += fmt::format("function Added{0}(a) a.count{0} = math.max(a.count{0} or 0, {1}) end\n", i, ++round);
        writeFile(script, asBytes(text + added));
        put = costOf({"put", game, "finishingscare", pathText(script)}).seconds;
        costOf({"list", game});
        const GamePointer loaded = loadGame(Scope::of(toPath(game)), Catalog::builtIn());
        const double checking = secondsOf([&] { checks::checkCode(*loaded); });
        return checking / (put - checking);
    });
    report("What checking 20 new functions adds to their `put`", "at most 20%",
           fmt::format("{:.0f}% ({:.0f} ms in all)", 100 * share, put * 1000));
}

}  // namespace

void benchGame(const fs::path& scratch) {
    inAnotherProcess([&] { generateGames(scratch); });
    const std::string game = pathText(scratch / "game");
    double peak = 0;
    const auto run = [&](const std::vector<std::string>& arguments) {
        const RunCost cost = costOf(arguments);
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
    report("First `list`, against libmspack on the segments with scripts", "at most 0.15",
           fmt::format("{:.2f} ({:.2f} s)", first / mspack, first));
    report("`list` again, against the same", "at most 0.005",
           fmt::format("{:.4f} ({:.0f} ms)", again / mspack, again * 1000));
    benchText(game);
    reportContent(game, scratch / "tables.json");

    const double table = typical(9, [&] { return run({"table", game, "bear"}) / run({"list", game}); });
    report("`table GAME bear`, against that `list`", "at most 2", fmt::format("{:.2f}", table));
    const double cell = typical(9, [&] {
        return run({"get", game, "bear.bear1.health"}) / run({"table", game, "bear"});
    });
    report("`get GAME bear.bear1.health`, against that `table`", "at most 1", fmt::format("{:.2f}", cell));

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
    report("`set` of 12 copies, against 3 × copying and flushing them plus a `list`", "at most 0.8",
           fmt::format("{:.2f} ({:.0f} ms)", ratios[ratios.size() / 2], set * 1000));
    report("Peak memory of all these", "under 200 MB", fmt::format("{:.0f} MB", peak));

    const auto memoryFor = [&](const char* folder) {
        return costOf({"set", pathText(scratch / folder), "finishingscare=750"}).megabytes;
    };
    report("Peak memory of `set`, container of 300 MiB against 30 MiB", "well under 10×",
           fmt::format("{:.1f}×", memoryFor("300") / memoryFor("30")));
    report("First `list`, 998 containers against 100", "at most 11×", fmt::format("{:.1f}×", growth));
    benchChecking(scratch);
}

}  // namespace lupatch::bench
