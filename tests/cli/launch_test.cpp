#include "play/launch.h"

#include "change/change_json.h"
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
        EXPECT_THAT(lastStartOf(restuff), ElementsAre(argumentFor(game), "--log_file", HasSubstr("cache")));
    }
    succeed("launch", {"--with", pathText(emulator)});
    EXPECT_THAT(lastStartOf(emulator), ElementsAre(_, argumentFor(game / "assets" / "Default.XEX")));

    const fs::path files = root / "recomp" / "game" / "x" / "y";
    putGame(files);
    const fs::path recomp = putStandIn(root / "recomp" / "NaughtyBear");
    EXPECT_THAT(runCli({"launch", pathText(files)}).out, HasSubstr("Started NaughtyBearRecomp"));
    EXPECT_THAT(lastStartOf(recomp), ElementsAre(argumentFor(root / "recomp"), argumentFor(files)));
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
