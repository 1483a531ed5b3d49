#include "play/launch.h"

#include "change/change_json.h"
#include "game/script_text.h"
#include "platform/program.h"
#include "support/sandbox.h"
#include "support/stand_in.h"
#include "support/xbox_writer.h"

namespace lupatch::test {
namespace {

using testing::_;
using testing::AllOf;

class Launching : public Sandbox {
protected:
    /// Puts a small game there, and returns the argument that an emulator should get.
    std::string putGame(const fs::path& folder) const {
        putFiles(folder, small);
        return argumentFor(folder / "Default.XEX");
    }

    const Files small = {{"Default.XEX", toBytes(std::string_view("XEX2"))},
                         {"lu/copbear.lu", sampleGame().at("lu/copbear.lu")},
                         {"lu/global.lu", sampleGame().at("lu/global.lu")}};
    const fs::path emulator = putStandIn(root / toPath("эму & 熊") / "xenia");
};

TEST_F(Launching, AnEmulatorGetsItsArgumentsAsTheyAreAndIsRemembered) {
    game = root / toPath("Мишка é $(x) %PATH%");
    const std::string xex = putGame(game);
    EXPECT_THAT(refusal("launch"), HasSubstr("--with PROGRAM"));
    const std::vector<std::string> awkward = {"a b",       "",     "[x,y]", "--json", "\"q\"",
                                              "c:\\d e\\", "\\\"", "*",     "; é",    "--"};
    std::vector<std::string> arguments = {"--with", pathText(emulator), "--"};
    arguments.insert(arguments.end(), awkward.begin(), awkward.end());
    succeed("launch", arguments);
    std::vector<std::string> expected = awkward;
    expected.insert(expected.begin(), lastStartOf(emulator).at(0));
    expected.push_back(xex);
    EXPECT_EQ(lastStartOf(emulator), expected);

    Disk::real().remove(fs::path(emulator) += ".started");
    EXPECT_EQ(runCli({"launch", pathText(game / "lu" / "global.lu")}).code, 0);
    EXPECT_EQ(lastStartOf(emulator), expected);
    succeed("launch", {"--"});
    EXPECT_THAT(lastStartOf(emulator), ElementsAre(_, xex));
    EXPECT_TRUE(snapshot(game) == small && !pathExists(game / ".lupatch"));

    succeed("launch", {"--forget"});
    EXPECT_EQ(findLaunch(Scope::of(game)).starter, Starter::None);
}

TEST_F(Launching, WhatCannotStartIsNamedAndNotRemembered) {
    EXPECT_THAT(refusal("launch", {"--with", pathText(emulator)}), HasSubstr("no default.xex"));
    putGame(game / "a");
    EXPECT_THAT(refusal("launch", {"--with", at("none")}), HasSubstr("no such program"));
    EXPECT_THAT(refusal("launch", {"--with", file("run.bat", "echo")}), HasSubstr("run.bat: "));
    EXPECT_EQ(run("launch", {"xenia"}).code, 2);
    EXPECT_FALSE(pathExists(root / "config"));

    EXPECT_THAT(refusal("launch", {"--with", pathText(emulator), "--", "--fail"}), HasSubstr("exit code 3"));
    Disk::real().remove(emulator);
    EXPECT_THAT(refusal("launch"), AllOf(HasSubstr("is gone"), HasSubstr("--with")));
    putGame(game / "b");
    EXPECT_THAT(refusal("launch"), HasSubstr("several games"));
}

TEST_F(Launching, ANewerConfigurationIsRefusedAndKept) {
    putGame(game);
    succeed("launch", {"--with", pathText(emulator)});
    const fs::path folder = root / "config" / "lupatch" / "launch";
    const fs::path stored = below(folder, listFolder(folder).at(0).name);
    Json json = Json::parse(readTextFile(stored));
    json["version"] = 2;
    writeFile(stored, asBytes(json.dump()));
    EXPECT_THAT(refusal("launch", {"--with", pathText(emulator)}), HasSubstr("newer"));
    EXPECT_EQ(readTextFile(stored), json.dump());
}

TEST_F(Launching, APortIsFoundFromAnyPartOfItsFolder) {
    putGame(game / "assets");
    const fs::path restuff = putStandIn(game / "restuff");
    for (const fs::path& part : {game, game / "assets", game / "assets" / "lu"}) {
        const Json result = runCli({"launch", pathText(part), "--json"}).json();
        EXPECT_EQ(result["program"], pathText(restuff));
        EXPECT_THAT(lastStartOf(restuff), ElementsAre(argumentFor(game), "--game_data_root",
                                                      argumentFor(game / "assets"), "--log_file", HasSubstr("cache")));
    }
    succeed("launch", {"--with", pathText(emulator)});
    EXPECT_THAT(lastStartOf(emulator), ElementsAre(_, argumentFor(game / "assets" / "Default.XEX")));

    const fs::path files = root / "recomp" / "game" / "x" / "y";
    putGame(files);
    const fs::path recomp = putStandIn(root / "recomp" / "NaughtyBear");
    EXPECT_THAT(runCli({"launch", pathText(files)}).out, HasSubstr("Started NaughtyBearRecomp"));
    EXPECT_THAT(lastStartOf(recomp), ElementsAre(argumentFor(root / "recomp"), argumentFor(files / "Default.XEX")));
}

TEST_F(Launching, ScriptErrorsNameTheirScriptAndWhoChangedIt) {
    putGame(game / "assets");
    succeed("set", {"combo.max=3000"});
    succeed("mod make", {at("steep.lumod")});
    succeed("restore");
    succeed("mod apply", {at("steep.lumod")});
    succeed("set", {"finishingscare=1"});
    fs::path log = putStandIn(game / "restuff");
    writeScratchFile(log += ".log", asBytes(R"([12:00:01.100] [info] loading scripts
[12:00:01.200] [error] [gpu] video.cpp:12: descriptor failed to evaluate
[12:00:02.000] [error] z:\data\scripts\ScoreManager.lua:12: attempt to call global 'x' (a nil value)
stack traceback:
	z:\data\scripts\npc.lua:3: in function 'update'
[12:00:03.000] [error] z:\data\scripts\ScoreManager.lua:12: attempt to call global 'x' (a nil value)
[string "finishingscare"]:1: unexpected symbol near '?'
Lua error: npc:7: no target
?:0: attempt to index field '?')"));
    const Json errors = succeed("launch", {"--json"}).json()["errors"];
    std::vector<std::string> found;
    for (const Json& error : errors) found.push_back(error["script"].dump() + error["changed_by"].dump());
    EXPECT_THAT(found, ElementsAre(R"("scoremanager"["steep"])", R"("finishingscare"["your own edit"])", R"("npc"[])",
                                   "null[]"));
    EXPECT_THAT(succeed("launch").out, HasSubstr("Error in scoremanager, changed by steep: z:"));

    Disk::real().remove(log);
    EXPECT_THAT(succeed("launch", {"--json"}).json()["errors"], IsEmpty());
}

TEST_F(Launching, ReStuffPlaysTheGameThatIsNamedAndNotItsOwn) {
    putGame(game);
    putGame(root / "port" / "assets");
    const fs::path restuff = putStandIn(root / "port" / "restuff");
    const std::string home = argumentFor(root / "port");
    succeed("launch", {"--with", pathText(restuff)});
    EXPECT_THAT(lastStartOf(restuff), ElementsAre(home, "--game_data_root", argumentFor(game), "--log_file", _));

    // As under Wine, with a path that holds only in the current folder.
    succeed("launch", {"--with", pathText(emulator), "--", pathText(fs::proximate(restuff))});
    EXPECT_THAT(lastStartOf(emulator),
                ElementsAre(home, argumentFor(restuff), "--game_data_root", argumentFor(game), _, _));

    EXPECT_THAT(succeed("launch", {"--with", pathText(restuff), "--", "--game_data_root=assets"}).err,
                HasSubstr("not this game"));
    EXPECT_THAT(lastStartOf(restuff), ElementsAre(home, "--game_data_root=assets", "--log_file", _));

    Disk::real().remove(game / "Default.XEX");
    EXPECT_THAT(refusal("launch", {"--with", pathText(restuff)}), HasSubstr("no default.xex"));
}

TEST_F(Launching, TheNewestBuildOfAPortIsFound) {
    putGame(game / "assets");
    const fs::path older = putStandIn(game / "out" / "build" / "debug" / "restuff");
    const fs::path newer = putStandIn(game / "out" / "build" / "release" / "restuff");
    fs::last_write_time(older, fs::last_write_time(newer) - std::chrono::hours(1));
    const auto playsAssets = ElementsAre(argumentFor(game), "--game_data_root", argumentFor(game / "assets"), _, _);
    succeed("launch");
    EXPECT_THAT(lastStartOf(newer), playsAssets);
    succeed("launch", {"--with", pathText(older)});
    EXPECT_THAT(lastStartOf(older), playsAssets);
}

TEST_F(Launching, XeniaStartsTheSequelAsTheFullGame) {
    const std::string xex = argumentFor(game / "default.xex");
    file("game/default.xex", "XEX2");
    putFiles(game, samples::panicInParadise());
    succeed("launch", {"--with", pathText(emulator)});
    EXPECT_THAT(lastStartOf(emulator), ElementsAre(_, "--license_mask=1", xex));
    succeed("launch", {"--", "--license_mask=-1"});
    EXPECT_THAT(lastStartOf(emulator), ElementsAre(_, "--license_mask=-1", xex));

    const fs::path other = putStandIn(root / "runner");
    succeed("launch", {"--with", pathText(other)});
    EXPECT_THAT(lastStartOf(other), ElementsAre(_, xex));
    succeed("launch", {"--", "Xenia_Canary.exe"});
    EXPECT_THAT(lastStartOf(other), ElementsAre(_, "Xenia_Canary.exe", "--license_mask=1", xex));
}

TEST_F(Launching, APs3GameIsStartedByItsOwnProgram) {
    const fs::path files = game / "PS3_GAME" / "USRDIR";
    putFiles(files, {{"EBOOT.BIN", {}}, {"data/lu/global.lu", small.at("lu/global.lu")}});
    EXPECT_THAT(refusal("launch"), HasSubstr("--with PROGRAM"));
    EXPECT_THAT(refusal("launch", {"--with", pathText(emulator)}), HasSubstr("PS3 game"));
    const fs::path rpcs3 = putStandIn(root / "rpcs3");
    succeed("launch", {"--with", pathText(rpcs3)});
    EXPECT_THAT(lastStartOf(rpcs3), ElementsAre(_, argumentFor(files / "EBOOT.BIN")));
    EXPECT_EQ(findLaunch(Scope::of(files / "data" / "lu")).program, rpcs3);

    game = root / "xbox";
    putGame(game);
    EXPECT_THAT(refusal("launch", {"--with", pathText(rpcs3)}), HasSubstr("Xbox 360 game"));
}

TEST_F(Launching, AFileInLuaModsThatHidesAChangeIsNamed) {
    putGame(game / "assets");
    putStandIn(game / "restuff");
    const std::string hider = file("game/lua_mods/scoremanager.lua", "");
    EXPECT_THAT(succeed("set", {"finishingscare=1"}).err + succeed("launch").err, Not(HasSubstr("lua_mods")));
    EXPECT_THAT(succeed("set", {"combo.max=3000", "--dry-run"}).err, HasSubstr(hider));
    EXPECT_THAT(succeed("set", {"combo.max=3000"}).err, HasSubstr(hider));
    EXPECT_THAT(runCli({"set", at("game/assets/lu/global.lu"), "combo.max=3001"}).err, HasSubstr(hider));
    EXPECT_THAT(succeed("launch").err, HasSubstr(hider));
    EXPECT_THAT(succeed("launch", {"--no-wait"}).err, HasSubstr(hider));
    EXPECT_THAT(run("doctor").out,
                AllOf(HasSubstr("lua_mods/scoremanager.lua, which hides"), Not(HasSubstr(pathText(root)))));
    EXPECT_EQ(run("doctor", {"--json"}).json()["lua_mods"],
              Json::parse(R"([{"file": "lua_mods/scoremanager.lua", "script": "scoremanager", "changed": true}])"));
    EXPECT_THAT(succeed("launch", {"--with", pathText(emulator)}).err, IsEmpty());
}

TEST_F(Launching, LuaModsOfARememberedPortIsSearchedByTheScriptsWholePathFirst) {
    putGame(game);
    const fs::path restuff = putStandIn(root / "port" / "out" / "build" / "x" / "restuff");
    succeed("launch", {"--with", pathText(restuff)});
    const GamePointer loaded = load();
    const std::string path = findScript(*loaded, "scoremanager").at(0).copies.at(0).script->path;
    const std::string folder = "port/out/build/x/lua_mods/";
    const std::string whole = file(folder + replaceAll(lowerCase(path.substr(3)), "\\", "/"), "");
    const auto namesTheWholePath = AllOf(HasSubstr(whole), Not(HasSubstr(file(folder + "scoremanager.lua", ""))));
    EXPECT_THAT(succeed("set", {"combo.max=3000"}).err, namesTheWholePath);
    EXPECT_THAT(succeed("launch").err, namesTheWholePath);
    EXPECT_EQ(lastStartOf(restuff).at(0), argumentFor(restuff.parent_path()));
}

TEST_F(Launching, OnlyThisRunsErrorsAreShownWhateverTheirLevel) {
    putGame(game / "assets");
    const std::string info = "[2026-01-02 12:00:01.100] [info] [core] [t12] ";
    const std::string log = file("mine.log", info + "old.lua:1: attempt to call a nil value\n");
    std::string lines;
    for (const char* text :
         {"[lua] INJECT 'scripts/panic.lua' <- 12 bytes", "[lua] INJECT 'ui/on error.lua' <- 1 bytes",
          "script: terror and panic, 0 errors", "z:\\scripts\\npc.lua:7: no target", "[C]: in function 'error'",
          "z:\\scripts\\panic.lua:3: in function 'update'", "[lua] failed to load hats.lua",
          "panic.lua:2: unexpected symbol near ')'"})
        lines += info + text + "\n";
    writeScratchFile(putStandIn(game / "restuff") += ".log", asBytes(lines));
    for (int runs = 0; runs < 2; ++runs) {
        const Json errors = succeed("launch", {"--json", "--", "--log_file", log}).json()["errors"];
        std::vector<std::string> scripts;
        for (const Json& error : errors) scripts.push_back(error["script"]);
        EXPECT_THAT(scripts, ElementsAre("npc", "hats", "panic"));
    }
}

TEST_F(Launching, ALogIsReadAsItGrows) {
    ScriptErrorLog log(root / "log");
    EXPECT_THAT(log.readNew(nullptr, false), IsEmpty());
    file("log", "a.lua:1: first\r\nb.lua:2: sec");
    EXPECT_EQ(log.readNew(nullptr, false).size(), 1U);
    file("log", "a.lua:1: first\r\nb.lua:2: second \x1B[2J\n");
    EXPECT_EQ(log.readNew(nullptr, false).at(0).message, "b.lua:2: second ?[2J");
    file("log", "c.lua:3: anew");
    EXPECT_EQ(log.readNew(nullptr, true).at(0).script, "c");
}

TEST_F(Launching, NeitherAnImageNorAHistoryCanPlantAPort) {
    const Bytes program = toBytes(std::string_view("MZ"));
    const Files planted = {{"ReStuff.exe", program},
                           {"assets/lu/x.lu", {}},
                           {"NaughtyBear", program},
                           {"game/default.xex", program},
                           {".LUPATCH/history.json", program}};
    const Outcome outcome = runCli({"extract", file("bad.iso", asText(discOf(itemsOf(planted)))), pathText(game)});
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("ReStuff.exe.blocked"), HasSubstr(".LUPATCH.blocked")));
    EXPECT_EQ(snapshot(game).size(), planted.size());
    EXPECT_EQ(findLaunch(Scope::of(game)).starter, Starter::None);

    for (const char* name : {"restuff.exe", "a/NaughtyBear", "RESTUFF.EXE. ", "a\\restuff.exe::$DATA"})
        EXPECT_THAT(errorOf([&] { fileNameAt({{"file", name}}); }), HasSubstr("a port's program"));
}

}  // namespace
}  // namespace lupatch::test
