// Gives the program one input past each limit, and measures the slowest and the largest of its refusals.
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "bench.h"
#include "lu/build.h"
#include "support/child_process.h"
#include "support/zip_writer.h"

namespace lupatch::bench {
namespace {

constexpr size_t kHugeText = 60'000'000;
constexpr size_t kHugeManifest = 30'000'000;

struct Excess {
    std::string what;
    /// Where the input goes, below a folder that also holds `game/a.lua`.
    std::string file;
    std::function<Bytes()> make;
    /// An argument that starts with a slash is a path below that folder.
    std::vector<std::string> arguments;
};

std::string filledWith(std::string_view piece, size_t size) {
    std::string text;
    text.reserve(size + piece.size());
    while (text.size() < size) text += piece;
    return text;
}

std::function<Bytes()> textOf(const std::string& start, const std::string& piece, size_t size = kHugeText) {
    return [=] { return toBytes(start + filledWith(piece, size)); };
}

std::function<Bytes()> zipOf(size_t count, const std::string& name, const std::string& piece, size_t size) {
    return [=] {
        const test::ZipEntry entry{name, filledWith(piece, size), size != 0};
        return test::writeZip(std::vector(count, entry), {.zip64 = true});
    };
}

std::function<Bytes()> containerOf(const std::vector<lu::Record>& records, uint32_t imageSize) {
    return [=] { return lu::assembleContainer(records, imageSize, {}, {}); };
}

std::vector<Excess> excesses() {
    const std::string nest = std::string(190, '[') + std::string(190, ']') + ",";
    const std::vector<std::string> applyMod = {"mod", "apply", "/game", "/x.lumod"};
    const std::vector<std::string> applySheet = {"set", "/game", "--from", "/x.csv"};
    const std::vector<std::string> useCatalog = {"list", "/game", "--catalog", "/x.toml"};
    const std::vector<std::string> listZip = {"list", "/x.zip"};
    const std::vector<std::string> listContainer = {"list", "/x.lu"};
    return {
        {"a mod of nested lists", "x.lumod", zipOf(1, "manifest.json", nest, kHugeManifest), applyMod},
        {"a mod of brackets", "x.lumod", zipOf(1, "manifest.json", "[", kHugeManifest), applyMod},
        {"a mod's manifest", "x.lumod", zipOf(1, "manifest.json", " ", limits::kModBytes + 1), applyMod},
        {"a history of lists", "game/.lupatch/history.json", textOf("[", nest), {"history", "/game"}},
        {"a history of lines", "game/.lupatch/history.json", textOf("[", "0,\n"), {"history", "/game"}},
        {"a Kano rule file", "xp.json", textOf("[", "0,", limits::kScriptBytes - 9), {"list", "/xp.json"}},
        {"a profile of commas", "p.json", textOf("[", ","), {"score", "/rules", "--profile", "/p.json"}},
        {"a profile of keys", "p.json", textOf("{", "\"a\":0,"), {"score", "/rules", "--profile", "/p.json"}},
        {"a sheet of commas", "x.csv", textOf("name,value\n", ","), applySheet},
        {"a sheet of rows", "x.csv", textOf("name,value\n", "a,1\n"), applySheet},
        {"a sheet of cells", "x.csv", textOf("name,value\n" + filledWith("\n", 99), filledWith("1,", 999) + "\n"),
         applySheet},
        {"a sheet of one cell", "x.csv", textOf("name,value\n\"", "x"), applySheet},
        {"a list of edits", "x.csv", textOf("", "\n"), applySheet},
        {"a catalog's size", "x.toml", textOf("a = [", "0,"), useCatalog},
        {"a catalog's dotted key", "x.toml", textOf("", "a.", limits::kCatalogBytes), useCatalog},
        {"a zipped script", "x.zip", zipOf(1, "a.lua", " ", limits::kScriptBytes + 1), listZip},
        {"a zip's scripts", "x.zip", zipOf(17, "a.lua", " ", limits::kScriptBytes), listZip},
        {"a zip's entries", "x.zip", zipOf(limits::kArchiveEntries + 1, "a.lua", " ", 0), listZip},
        {"a loose script", "x.lua", textOf("", " "), {"list", "/x.lua"}},
        {"a script's tokens", "x.lua", textOf("", "f(1)", limits::kSourceBytes), {"put", "/game", "a", "/x.lua"}},
        {"a script's size", "x.lua", textOf("", "x = 2\n", 15 * limits::kMiB), {"put", "/game", "a", "/x.lua"}},
        {"a container's image", "x.lu", containerOf({}, UINT32_MAX), listContainer},
        {"a container's records", "x.lu", containerOf(std::vector<lu::Record>(limits::kRecords + 1), 0), listContainer},
    };
}

/// In another process, since a child's peak memory starts from its parent's.
void writeExcess(const fs::path& folder, const Excess& excess) {
    const pid_t child = fork();
    if (child != 0) {
        if (test::exitCodeOf(child) != 0) fail("{} could not be written", excess.what);
        return;
    }
    writeScratchFile(folder / "game" / "a.lua", asBytes("x = 1"));
    writeScratchFile(folder / "rules" / "xp.json", asBytes("{}"));
    writeScratchFile(below(folder, excess.file), excess.make());
    _exit(0);
}

}  // namespace

void benchLimits(const fs::path& scratch) {
    const fs::path folder = scratch / "limits";
    std::pair<double, std::string> slowest;
    std::pair<double, std::string> largest;
    const std::vector<Excess> all = excesses();
    for (const Excess& excess : all) {
        writeExcess(folder, excess);
        std::vector<std::string> arguments = {LUPATCH_PROGRAM};
        for (const std::string& argument : excess.arguments)
            arguments.push_back(argument.starts_with('/') ? pathText(folder) + argument : argument);
        const fs::path output = folder / "output.txt";
        int status = 0;
        rusage usage{};
        const double seconds =
            secondsOf([&] { wait4(test::startProcess(arguments, pathText(output)), &status, 0, &usage); });
        const std::string said = readTextFile(output);
        if (!WIFEXITED(status) || WEXITSTATUS(status) == 0 || said.find("lupatch's limit") == std::string::npos)
            fail("{} was not refused as past a limit: {}", excess.what, said);
        slowest = std::max(slowest, {seconds, excess.what});
        largest = std::max(largest, {static_cast<double>(usage.ru_maxrss) * 1024 / 1e6, excess.what});
        fs::remove_all(folder);
    }
    report(fmt::format("The slowest refusal of {} past a limit", counted(all.size(), "input")), "under 1 s",
           fmt::format("{:.2f} s ({})", slowest.first, slowest.second));
    report("Peak memory of those refusals", "under 200 MB",
           fmt::format("{:.0f} MB ({})", largest.first, largest.second));
}

}  // namespace lupatch::bench
