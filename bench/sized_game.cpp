#include "sized_game.h"

#include "base/hash.h"
#include "lu/build.h"
#include "platform/whole_file.h"
#include "run_cost.h"
#include "sample_games.h"

namespace lupatch::bench {
namespace {

/// Mods and ships each take one. The number is fixed, so that the game does not grow with them.
constexpr int kKnobs = 1000;

struct NamedSource {
    std::string name;
    std::string source;
};

/// The text `count` times, with 0, 1, 2 and so on for each {0}.
std::string numbered(int count, std::string_view text) {
    std::string all;
    for (int i = 0; i < count; ++i) all += fmt::format(fmt::runtime(text), i);
    return all;
}

std::string sourceOfThing(int number) {
    return fmt::format(
        "Thing{0} = {{speed = {0}, reach = 1.5}}\n"
        "function Thing{0}.scare{0}(level)\n"
        "  if level > 2 then engine.HazingScoreMgr_AddScoreWithComboSettings(GROUP, SCARE, PLAYER, 654321, false, "
        "false) "
        "end\n"
        "end\n",
        number);
}

std::vector<NamedSource> globalScripts(const GameSize& size) {
    return {
        {"scoremanager",
         "engine.HazingScoreMgr_AddCombo(1, 0.0, 2.0)\nengine.HazingScoreMgr_AddCombo(2, 50.0, 2.0)\n"
         "engine.HazingScoreMgr_SetMaxComboScore(2550.0)\n"},
        {"ep1_story_rules",
         "gGameEvents:SetGatePointRequired(GATE_FACTORY, 2500)\n"
         "engine.HazingScoreMgr_AddScoreWithComboSettings(GROUP, SCORE_OBJECTIVE, PLAYER, 1000.0, false, false)\n"},
        {"npcs", numbered(size.rows, "NPCDef('bear{0}', nil, nil, nil, COP, nil, nil, nil, 1{0}, 654321)\n")},
        {"crates", "Crates = {\n" + numbered(size.rows, "  crate{0} = {{cost = 1{0}, weight = 654321}},\n") + "}\n"},
        {"blocks", numbered(size.blocks, "do local door = Door({0}) door:Open(654321) end\n")},
        {"knobs", numbered(kKnobs, "knob{0} = 1{0}\n")}};
}

void writeContainerOf(const std::vector<NamedSource>& scripts, const fs::path& path) {
    std::vector<lu::NewRecord> records;
    for (const auto& [name, source] : scripts)
        records.push_back(lu::newScript(name, samples::compileLikeRetail(source)));
    writeScratchFile(path, lu::buildContainer(records));
}

void writeContainers(const GameSize& size, const fs::path& game) {
    std::vector<NamedSource> scripts = globalScripts(size);
    for (int i = 0; i < size.scripts; ++i) scripts.push_back({fmt::format("thing{}", i), sourceOfThing(i)});
    writeContainerOf(scripts, game / "global.lu");
    for (int i = 0; i < size.containers; ++i) {
        writeContainerOf({{fmt::format("own{}", i), sourceOfThing(i)}, {"shared", sourceOfThing(0)}},
                         game / fmt::format("level{}.lu", i));
    }
    for (const char* language : {"en_us", "fr_fr"}) {
        lu::Strings strings;
        for (int i = 0; i < size.strings; ++i)
            strings[nameHash(fmt::format("line{}", i))] = fmt::format("Scare {} bears for 654321 points", i);
        writeScratchFile(game / fmt::format("global.{}.lu", language), lu::buildContainer(lu::newStrings(strings)));
    }
}

void writeSources(const GameSize& size, const fs::path& game) {
    for (const auto& [name, source] : globalScripts(size)) writeScratchFile(game / (name + ".lua"), asBytes(source));
    for (int i = 0; i < size.scripts; ++i)
        writeScratchFile(game / fmt::format("thing{}", i) / "init.lua", asBytes(sourceOfThing(i)));
}

void writeKnobMod(int number, const fs::path& folder) {
    std::string values = fmt::format("knobs.knob{0} = {0}\ncombo.max = {1}\n", number, 3000 + number);
    if (number % 10 == 0) values += "bear.*.health = old+1 where faction=cop\n";
    writeScratchFile(folder / "mod.toml", asBytes(fmt::format("name = 'm{}'", number)));
    writeScratchFile(folder / "values.txt", asBytes(values));
}

}  // namespace

std::vector<std::string> modsOfSizedGame(const GameSize& size, const fs::path& folder) {
    std::vector<std::string> mods;
    for (int i = 0; i < size.mods; ++i) mods.push_back(pathText(folder / "mods" / std::to_string(i)));
    return mods;
}

void writeSizedGame(const GameSize& size, const fs::path& folder) {
    if (size.isSource) {
        writeSources(size, folder / "original");
    } else {
        writeContainers(size, folder / "original");
    }
    fs::copy(folder / "original", folder / "game", fs::copy_options::recursive);
    const std::string game = pathText(folder / "game");

    std::vector<std::string> applying = {"mod", "apply", game, "--prefer", "current"};
    int number = 0;
    for (const std::string& mod : modsOfSizedGame(size, folder)) {
        writeKnobMod(number++, toPath(mod));
        applying.push_back(mod);
    }
    costOf(applying);
    for (int i = 0; i < size.ships; ++i) costOf({"set", game, fmt::format("knobs.knob{}=7", kKnobs - 1 - i)});
}

}  // namespace lupatch::bench
