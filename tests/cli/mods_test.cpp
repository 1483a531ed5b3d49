#include <random>

#include "base/text.h"
#include "support/sandbox.h"
#include "zip/archive.h"

namespace lupatch::test {

class Mods : public SampleGame {
protected:
    std::string modWith(const std::string& name, const std::vector<std::string>& edits) const {
        succeed("set", edits);
        succeed("mod make", {at(name + ".lumod")});
        succeed("restore");
        return at(name + ".lumod");
    }

    std::string tampered(const std::string& mod, std::string_view from, std::string_view to) const {
        const std::string manifest(asText(archive::Archive(readFile(toPath(mod))).read(0, 99999)));
        return file("tampered.lumod",
                    asText(archive::buildArchive({{"manifest.json", toBytes(replaceAll(manifest, from, to))}})));
    }
};

TEST_F(Mods, SeparateEditsCombineInAnyOrderAndComeOffInAnyOrder) {
    const std::vector<std::string> pool = {"insane.cop",         "insane.ninja",  "insane.zombie",
                                           "combo.2.multiplier", "combo.2.extra", "finishingscare"};
    std::mt19937 random(7);
    std::vector<std::string> names = {"a", "b", "c"};
    for (size_t i = 0; i < 3; ++i)
        modWith(names[i], {pool[i] + "=old+7", fmt::format("{}={}", pool[i + 3], 3 + random() % 9)});
    std::optional<Files> modded;
    for (int round = 0; round < 3; ++round) {
        std::ranges::shuffle(names, random);
        for (const std::string& name : names) succeed("mod apply", {at(name + ".lumod")});
        EXPECT_TRUE(snapshot(game) == modded.value_or(snapshot(game)));
        modded = snapshot(game);
        EXPECT_EQ(get("insane.ninja"), "2007.0");
        std::ranges::shuffle(names, random);
        for (const std::string& name : names) succeed("mod remove", {name});
        EXPECT_TRUE(snapshot(game) == sampleGame());
    }
}

TEST_F(Mods, TheSameEditsGiveTheSameFileAndApplyingTwiceIsHarmless) {
    const Bytes first = readFile(toPath(modWith("m", {"combo.max=3000", "finishingscare=1", "--except", "copbear"})));
    EXPECT_EQ(readFile(toPath(modWith("m", {"finishingscare=1.0", "combo.max=3e3", "--except", "copbear"}))), first);
    EXPECT_EQ(runCli({"mod", "info", at("m.lumod"), "--json"}).json()["values"][1]["only"].size(), 11U);
    game /= "lu";
    succeed("mod apply", {at("m.lumod")});
    EXPECT_THAT(succeed("mod apply", {at("m.lumod")}).out, HasSubstr("Nothing to change"));
    EXPECT_EQ(get("finishingscare", "copbear"), "500.0");
    EXPECT_EQ(succeed("mod list", {"--json"}).json().size(), 1U);
    succeed("undo");
    EXPECT_EQ(succeed("mod list", {"--json"}).json().size(), 0U);
}

TEST_F(Mods, AConflictChangesNothingUntilASideIsChosen) {
    const std::string a = modWith("a", {"insane.cop=1", "combo.max=3000"});
    const std::string b = modWith("b", {"insane.cop=2"});
    EXPECT_THAT(refusal("mod apply", {a, b}), HasSubstr("insane.cop: 1.0 from a, but 2.0 from b"));
    succeed("set", {"insane.cop=9", "insane.ninja=8"});
    EXPECT_THAT(refusal("mod apply", {a}), HasSubstr("your own edit"));
    succeed("mod apply", {a, b, "--prefer", "new"});
    EXPECT_EQ(get("insane.cop"), "2.0");
    succeed("mod remove", {"b"});
    EXPECT_EQ(get("insane.cop"), "1.0");
    succeed("set", {"combo.max=4000"});
    succeed("mod remove", {"A"});
    EXPECT_EQ(get("insane.cop") + get("insane.ninja") + get("combo.max"), "9.08.04000.0");
}

TEST_F(Mods, AStrangersFileIsJudgedBeforeAnythingIsWritten) {
    const std::string mod = modWith("m", {"insane.cop=1", "combo.max=3000"});
    for (const auto& [from, to, cause] : {std::tuple("\"version\": 2", "\"version\": 4", "newer"),
                                          {"2000.0", "2100.0", "another edition"},
                                          {"naughtyisland_npcbase", "nowhere", "does not have"},
                                          {"\"1.0\"", "\"1e999\"", "finite"},
                                          {"\"values\"", "\"x\"", "damaged"},
                                          {"decimal", "integer", "kind"}}) {
        EXPECT_THAT(refusal("mod apply", {tampered(mod, from, to)}), HasSubstr(cause));
    }
    EXPECT_THAT(refusal("mod apply", {file("text.lumod", "hello")}), HasSubstr("no mod"));
    succeed("mod apply", {tampered(mod, "naughtyisland_npcbase", "nowhere"), "--force"});
    EXPECT_EQ(get("combo.max"), "3000.0");
    EXPECT_THAT(refusal("mod make", {at("game/lu/global.lu")}), HasSubstr("only a mod is replaced"));
}

TEST_F(Mods, AnotherToolsInstallBecomesAMod) {
    putFiles(root / "first", {{"s.lu", containerWith({{"s", "x = 5 y = 5"}, {"t", "f()"}})}});
    putFiles(root / "other",
             {{"S.LU", containerWith({{"s", "x = 6 y = 5"}, {"t", "g()"}})}, {"new.lu", containerWith({})}});
    EXPECT_EQ(runCli({"diff", at("first"), at("other"), "--json"}).json().dump(),
              R"([{"name":"s.x","container":"S.LU","old":5,"new":6,"old_text":"5","text":"6"}])");
    game = root / "other";
    const std::string warnings = succeed("mod make", {at("m.lumod"), "--against", at("first")}).err;
    EXPECT_THAT(warnings, Not(HasSubstr("script")));
    game = root / "first";
    succeed("mod apply", {at("m.lumod")});
    EXPECT_TRUE(pathExists(game / "new.lu"));
    EXPECT_EQ(get("s.x"), "6");
    EXPECT_EQ(succeed("cat", {"t"}).out, "g()\n");
}

}  // namespace lupatch::test
