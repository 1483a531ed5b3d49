// How the commands that visit every script grow with the number of scripts.

#include "bench.h"
#include "lu/build.h"
#include "run_cost.h"
#include "sample_games.h"

namespace lupatch::bench {
namespace {

constexpr int kFewScripts = 200;
constexpr int kManyScripts = 10 * kFewScripts;

std::string numberedScript(int number) {
    return fmt::format(
        "Bear{0} = {{speed = {0}, reach = 1.5}}\n"
        "function Bear{0}.scare(level)\n"
        "  if level > 2 then engine.HazingScoreMgr_AddScoreWithComboSettings(GROUP, SCARE, PLAYER, 500, false, false) "
        "end\n"
        "end\n",
        number);
}

void writeOneContainer(const fs::path& game, int scripts) {
    std::vector<lu::NewRecord> records;
    for (int i = 0; i < scripts; ++i)
        records.push_back(lu::newScript(fmt::format("bear{}", i), samples::compileLikeRetail(numberedScript(i))));
    writeScratchFile(game / "all.lu", lu::buildContainer(records));
}

void writeNamesakes(const fs::path& game, int scripts) {
    for (int i = 0; i < scripts; ++i)
        writeScratchFile(game / fmt::format("mod{}", i) / "init.lua", asBytes(numberedScript(i)));
}

/// The CPU time of one run with no index, in user and system mode together.
double cpuSecondsOnScripts(const std::string& command, const fs::path& game, const fs::path& scratch) {
    fs::remove_all(scratch / "cache");
    fs::remove_all(scratch / "sources");
    std::vector<std::string> arguments = {command, pathText(game)};
    if (command == "grep") arguments.emplace_back("speed");
    if (command == "cat") arguments.insert(arguments.end(), {"--out", pathText(scratch / "sources")});
    return costOf(arguments).processorSeconds;
}

void reportGrowthWithScripts(std::string_view shape, void (*writeGame)(const fs::path&, int), const fs::path& scratch) {
    const fs::path few = scratch / "few-scripts";
    const fs::path many = scratch / "many-scripts";
    writeGame(few, kFewScripts);
    writeGame(many, kManyScripts);
    for (const std::string command : {"grep", "cat", "doctor"}) {
        // In turns, so that a slow minute of the machine falls on both.
        const double growth = typical(5, [&] {
            const double tenth = cpuSecondsOnScripts(command, few, scratch);
            return cpuSecondsOnScripts(command, many, scratch) / tenth;
        });
        report(fmt::format("CPU time of `{}`, {} {} against {}", command == "cat" ? "cat --out" : command, kManyScripts,
                           shape, kFewScripts),
               "at most 12×", fmt::format("{:.1f}×", growth));
    }
    fs::remove_all(few);
    fs::remove_all(many);
}

}  // namespace

void benchScripts(const fs::path& scratch) {
    reportGrowthWithScripts("scripts in one container", writeOneContainer, scratch);
    reportGrowthWithScripts("files named `init.lua`", writeNamesakes, scratch);
}

}  // namespace lupatch::bench
