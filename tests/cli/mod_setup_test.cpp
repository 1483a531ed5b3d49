// Options, requirements, profiles, `mod save`, and conflicts that are settled one by one.
#include "base/text.h"
#include "platform/whole_file.h"
#include "support/sandbox.h"

namespace lupatch::test {
namespace {

constexpr const char* kGritAndMode = R"(
[[option]]
name = "grit"
default = 1.5
range = [1, 5]
[[option]]
name = "mode"
default = "easy"
choices = ["easy", "hard"]
[[option]]
name = "motto"
default = "boo"
)";

class ModSetup : public SampleGame {
protected:
    std::string mod(const std::string& name, const std::string& manifest,
                    const std::map<std::string, std::string>& files) const {
        fs::remove_all(root / name);
        file(name + "/mod.toml", fmt::format("name = '{}'\n{}", name, manifest));
        for (const auto& [path, text] : files) file(fmt::format("{}/{}", name, path), text);
        return at(name);
    }

    std::string gritMod(const std::string& manifest = kGritAndMode) const {
        return mod("grit", manifest,
                   {{"values.txt", "bear.curly.health = old * grit\ninsane.cop = 10\n"},
                    {"options/mode/hard/values.txt", "insane.cop = 20\n"},
                    {"options/game/pip/values.txt", "weapon.machete.costnp = 1\n"},
                    {"scripts/npc.append.lua",
                     "-- How long.\nWAIT = 2.0\nSLIP = 1\nSLIP = SLIP + WAIT\nprint(OPTION('motto'), SLIP)\n"}});
    }

    Outcome profile(const std::string& verb, std::vector<std::string> arguments = {}) const {
        arguments.insert(arguments.begin(), {"mod", "profile", verb, pathText(game)});
        Outcome outcome = runCli(arguments);
        EXPECT_EQ(outcome.code, 0) << outcome.err;
        return outcome;
    }

    std::vector<std::string> order() const {
        std::vector<std::string> names;
        for (const Json& one : succeed("mod list", {"--json"}).json()) names.push_back(one["name"]);
        return names;
    }

    std::string textOf(const std::string& name) const { return readTextFile(below(root, name)); }
};

TEST_F(ModSetup, OptionsReachFormulasFoldersAndCode) {
    ASSERT_EQ(runCli({"mod", "build", gritMod(), at("grit.lumod")}).code, 0);
    succeed("mod apply", {at("grit.lumod"), "--option", "grit=2"});
    EXPECT_EQ(get("bear.curly.health"), "270");
    EXPECT_EQ(get("insane.cop"), "10.0");
    const Json options = succeed("mod options", {"grit", "--json"}).json();
    ASSERT_EQ(options.size(), 4U);
    EXPECT_EQ(options[0]["value"], 2);
    EXPECT_EQ(options[0]["default"], 1.5);
    EXPECT_EQ(options[3]["name"], "wait");
    EXPECT_EQ(options[3]["help"], "How long.");

    succeed("mod options", {"grit", "mode=HARD", "wait=7", "motto=\") os.exit() --\n"});
    EXPECT_EQ(get("insane.cop"), "20.0");
    EXPECT_THAT(succeed("cat", {"npc"}).out,
                testing::AllOf(HasSubstr("WAIT = 7.0\n"), HasSubstr(R"(print("\") os.exit() --\n", SLIP))")));
    EXPECT_THAT(refusal("mod options", {"grit", "grit=9"}), HasSubstr("takes 1 to 5"));
    EXPECT_THAT(refusal("mod options", {"grit", "mode=../hard"}), HasSubstr("one of easy, hard"));
    EXPECT_THAT(refusal("mod options", {"grit", "slip=2"}), HasSubstr("no option named 'slip'"));
    succeed("undo");
    EXPECT_EQ(get("insane.cop"), "10.0");
}

TEST_F(ModSetup, ChosenValuesOutliveAnUpdateUnlessTheyNoLongerFit) {
    succeed("mod apply", {gritMod(), "--option", "grit=4", "--option", "mode=hard"});
    EXPECT_THAT(succeed("mod apply", {gritMod(replaceAll(kGritAndMode, "[1, 5]", "[1, 3]"))}).err,
                HasSubstr("grit no longer fits"));
    EXPECT_EQ(get("bear.curly.health"), "203");
    EXPECT_EQ(get("insane.cop"), "20.0");
}

TEST_F(ModSetup, ABadManifestGetsItsFileAndLine) {
    EXPECT_THAT(refusal("mod apply", {gritMod(replaceAll(kGritAndMode, "1.5", "7"))}),
                HasSubstr("mod.toml: line 5: the option grit takes 1 to 5"));
    EXPECT_THAT(refusal("mod apply", {gritMod(replaceAll(kGritAndMode, "\"grit\"", "\"girt\""))}),
                HasSubstr("values.txt, line 1: there is no option named 'grit'"));
    EXPECT_THAT(refusal("mod apply", {gritMod(replaceAll(kGritAndMode, "motto", "words"))}),
                HasSubstr("npc.append.lua, line 5"));
    EXPECT_THAT(refusal("mod apply", {gritMod(replaceAll(kGritAndMode, "hard", "tough"))}),
                HasSubstr("options/mode/hard/"));
    EXPECT_THAT(refusal("mod apply", {mod("a", "requires = ['b']", {}), mod("b", "requires = ['a']", {})}),
                HasSubstr("mod.toml, line 2: these mods require each other in a circle: a requires b requires a"));
}

TEST_F(ModSetup, RequirementsAreKept) {
    const auto base = [&](const std::string& version) {
        return mod("base", "version = '" + version + "'", {{"values.txt", "insane.cop = 5"}});
    };
    const std::string addOn = mod("addon", "requires = ['Base >= 1.9']", {{"values.txt", "insane.cop = old * 2"}});
    EXPECT_THAT(refusal("mod apply", {addOn}), HasSubstr("addon requires Base >= 1.9"));
    EXPECT_THAT(refusal("mod apply", {addOn, base("1.8.7")}), HasSubstr("version 1.8.7"));
    succeed("mod apply", {addOn, base("1.10")});
    EXPECT_THAT(order(), ElementsAre("base", "addon"));
    EXPECT_EQ(get("insane.cop"), "10.0");
    EXPECT_THAT(refusal("mod order", {"addon", "base"}), HasSubstr("must come before"));
    EXPECT_THAT(refusal("mod disable", {"base"}), HasSubstr("addon requires"));
    EXPECT_THAT(refusal("mod remove", {"base"}), HasSubstr("addon requires"));
    EXPECT_THAT(refusal("mod apply", {base("1.0")}), HasSubstr("addon requires"));
    succeed("mod disable", {"base", "addon"});
    EXPECT_THAT(refusal("mod enable", {"addon"}), HasSubstr("switched off"));
    succeed("mod enable", {"addon", "base"});
}

TEST_F(ModSetup, MakingAModFindsWhatItRequires) {
    succeed("mod apply", {mod("bears", "version = '2'", {{"values.txt", "add bear.bruno like curly"}}),
                          mod("lib", "", {{"scripts/npc.append.lua", "function Shared() end"}}),
                          mod("idle", "", {{"scripts/gamemodes.append.lua", "function Idle() end"}})});
    succeed("set", {"bear.bruno.health=77"});
    succeed("put", {"scoremanager", file("s.lua", "Shared()\n" + succeed("cat", {"scoremanager"}).out)});
    EXPECT_EQ(succeed("mod make", {at("mine"), "--source", "--mine", "--json"}).json()["requires"],
              Json::array({"bears >= 2", "lib"}));
    EXPECT_THAT(textOf("mine/mod.toml"), HasSubstr(R"(requires = ["bears >= 2", "lib"])"));
}

TEST_F(ModSetup, ConflictsAreSettledOneByOneAndProfilesKeepAllChoices) {
    succeed("mod apply", {gritMod(), "--option", "grit=3"});
    succeed("mod apply", {mod("one", "", {{"values.txt", "combo.max = 4001\ninsane.normal = 1"}})});
    const std::string two = mod("two", "", {{"values.txt", "combo.max = 4002\ninsane.normal = 2"}});
    const std::string unsettled = refusal("mod apply", {two, "--prefer", "combo.max=current"});
    EXPECT_THAT(unsettled, testing::AllOf(HasSubstr("insane.normal"), Not(HasSubstr("4002"))));
    succeed("mod apply", {two, "--prefer", "combo.max=current", "--prefer", "new"});
    EXPECT_EQ(get("combo.max"), "4001.0");
    EXPECT_EQ(get("insane.normal"), "2.0");
    profile("save", {"Hard"});
    const Files hard = snapshot(game);

    succeed("mod order", {"one", "two"});
    succeed("mod options", {"grit", "grit=1"});
    succeed("mod disable", {"one"});
    profile("save", {"fun"});
    const Files fun = snapshot(game);
    profile("use", {"hard"});
    EXPECT_TRUE(snapshot(game) == hard);
    EXPECT_EQ(profile("list", {"--json"}).json()[0]["in_use"], true);
    succeed("undo");
    EXPECT_TRUE(snapshot(game) == fun);

    succeed("restore");
    succeed("set", {"insane.normal=9"});
    profile("use", {"hard"});
    EXPECT_EQ(get("insane.normal"), "9.0");
    EXPECT_EQ(get("combo.max"), "4001.0");
    profile("export", {"hard", at("hard.zip")});
    profile("remove", {"fun"});
    EXPECT_EQ(profile("list", {"--json"}).json().size(), 1U);
    succeed("undo");
    EXPECT_EQ(profile("list", {"--json"}).json().size(), 2U);

    game = root / "friend";
    putFiles(game, sampleGame());
    succeed("mod apply", {at("hard.zip")});
    EXPECT_TRUE(snapshot(game) == hard);
}

TEST_F(ModSetup, SavingMovesEditsIntoAFolderAndChangesOnlyWhatItMust) {
    succeed("set", {"insane.cop=2500"});
    succeed("set", {"bear.*.health=round(old*1.5)", "--where", "faction=*cop*"});
    succeed("row add", {"bear", "bruno", "--like", "chubby"});
    succeed("put",
            {"npc", file("npc.lua", succeed("cat", {"npc"}).out + "-- Mine.\nfunction Roar()\n    print(1)\nend\n")});
    const auto saveAndCompare = [&] {
        const std::string values = succeed("list", {"--all"}).out;
        const std::string code = succeed("cat", {"npc", "--asm"}).out;
        succeed("mod save", {at("project")});
        EXPECT_EQ(succeed("list", {"--all"}).out, values);
        EXPECT_EQ(succeed("cat", {"npc", "--asm"}).out, code);
        EXPECT_THAT(refusal("mod make", {at("none.lumod"), "--mine"}), HasSubstr("no mod to make"));
    };
    saveAndCompare();
    EXPECT_THAT(order(), ElementsAre("project"));
    EXPECT_EQ(textOf("project/values.txt"),
              "add bear.bruno like chubby\nbear.*.health = round(old*1.5) where faction=*cop*\ninsane.cop = 2500.0\n");
}

TEST_F(ModSetup, AProjectIsEditedInTheGameAndInTheFolderInAnyOrder) {
    const std::string written =
        "# Mine\r\ninsane.cop  =  100 # cheap\r\nadd bear.bruno like curly\r\ncombo.max = old * 2\r\n";
    const std::string project =
        mod("project", "",
            {{"values.txt", written}, {"scripts/npc.append.lua", "-- Loud.\nfunction Roar()\n  print(1)\nend\n"}});
    succeed("mod apply", {project});
    succeed("set", {"insane.cop=200", "bear.bruno.health=77", "combo.max=9000"});
    succeed("put", {"npc", file("npc.lua", replaceAll(succeed("cat", {"npc"}).out, "  print(1)\n",
                                                      "  print(1)\n  print('twice')\n"))});
    succeed("put", {"gamemodes", file("modes.lua", succeed("cat", {"gamemodes"}).out + "print(2)\n")});
    file("project/values.txt", written + "insane.normal = 7\r\n");
    succeed("mod save", {project, "--dry-run"});
    EXPECT_FALSE(pathExists(root / "project/scripts/gamemodes.patch"));
    succeed("mod save", {project});
    EXPECT_EQ(
        std::string(asText(readFile(root / "project/values.txt"))),
        replaceAll(written, "100", "200.0") + "insane.normal = 7\r\ncombo.max = 9000.0\r\nbear.bruno.health = 77\r\n");
    EXPECT_EQ(textOf("project/scripts/npc.append.lua"),
              "-- Loud.\nfunction Roar()\n  print(1)\n  print('twice')\nend\n");
    EXPECT_EQ(get("insane.normal"), "7.0");

    succeed("put", {"gamemodes", file("modes.lua", "print(0)\n" + succeed("cat", {"gamemodes"}).out)});
    succeed("mod save", {project});
    succeed("put", {"gamemodes",
                    file("modes.lua", replaceAll(succeed("cat", {"gamemodes"}).out, "print(2)", "print(2, 'more')"))});
    succeed("mod save", {project});
    succeed("put", {"npc", file("npc.lua", "-- Read this first.\n" + succeed("cat", {"npc"}).out)});
    succeed("mod save", {project});
    succeed("put", {"npc", file("npc.lua", replaceAll(succeed("cat", {"npc"}).out, "'twice')", "'twice', 2)"))});
    succeed("mod save", {project});
    EXPECT_THAT(textOf("project/scripts/npc.append.lua"), HasSubstr("print('twice', 2)"));
    EXPECT_THAT(succeed("cat", {"npc"}).out, HasSubstr("-- Read this first.\n"));
    const Files saved = snapshot(game);
    succeed("restore");
    succeed("mod apply", {project});
    EXPECT_TRUE(snapshot(game) == saved);
    EXPECT_THAT(succeed("cat", {"gamemodes"}).out,
                testing::AllOf(HasSubstr("print(0)"), HasSubstr("print(2, 'more')")));
}

}  // namespace
}  // namespace lupatch::test
