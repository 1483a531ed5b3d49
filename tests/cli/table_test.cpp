#include "base/text.h"
#include "support/sandbox.h"

namespace lupatch::test {
namespace {

constexpr std::string_view kTestBears = R"(
FACTION_COP, FACTION_NORMAL, FACTION_NINJA = 1, 2, 3
COPCURLY = NPCDef("curly", 1, JOCK, LOW, FACTION_COP, 1, false, {0.5, 0.5, 1.0}, 300, 500, 1.5, {0.2, 0.5, 0.7}, "gruff", "uzi01")
COPMOE = NPCDef("moe", 2, JOCK, LOW, FACTION_COP, 1, false, {0.5, 0.5, 1.0}, 100, 500, 1.5, {0.2, 0.5, 0.7}, "gruff", "pistol")
CHUBBY = NPCDef("chubby", 3, JOCK, LOW, FACTION_NORMAL, 1, false, {0.5, 0.5, 1.0}, 100, 500, 1.5, {0.2, 0.5, 0.7}, "soft", "")
)";

class Cells : public Sandbox {
protected:
    Cells() {
        putFiles(game, files);
        putFiles(root / "other", files);
    }

    std::string sheet() const { return succeed("table", {"bear", "--csv"}).out; }
    Json changesFrom(const std::string& text) const {
        return succeed("set", {"--from", file("sheet.csv", text), "--json"}).json()["changes"];
    }

    const Files files = {
        {"island.lu", containerWith({{"naughtyisland_npcs", std::string(kTestBears)}})},
        {"ep1challenge4.lu", containerWith({{"ep1cha4_npcs", "COPCURLY.maxHP = 360 COPMOE.maxFearLevel = 900"}})}};
};

TEST_F(Cells, AConditionReachesEachOwnValueOnce) {
    const Json result = succeed("set", {"bear.*.health=round(old*1.5)", "--where", "faction=*cop*", "--json"}).json();
    EXPECT_EQ(result["changes"].size(), 3U);
    EXPECT_EQ(get("bear.curly.health"), "450");
    EXPECT_EQ(get("bear.curly.ep1cha4.health"), "540");
    EXPECT_EQ(get("bear.moe.ep1_cha4.health"), "150");
    EXPECT_EQ(get("bear.chubby.health"), "100");
    EXPECT_EQ(get("bear.moe.health"), "150");
}

TEST_F(Cells, EachTypeChangesOneUseAndComesBack) {
    succeed("set", {"bear.curly.voice=soft", "bear.moe.boss=TRUE", "bear.moe.faction=faction_ninja"});
    EXPECT_EQ(get("bear.moe.voice"), "gruff");
    EXPECT_EQ(get("bear.moe.faction"), "FACTION_NINJA");
    EXPECT_EQ(succeed("table", {"bear", "--changed", "--json"}).json().size(), 2U);
    EXPECT_EQ(succeed("list", {"--changed", "--json"}).json().size(), 3U);
    const Outcome diff = runCli({"diff", at("other"), pathText(game), "--json"});
    EXPECT_EQ(diff.json().size(), 3U);
    EXPECT_THAT(diff.err, Not(HasSubstr("code")));
    succeed("set", {"bear.*=original"});
    EXPECT_TRUE(snapshot(game) == files);
}

TEST_F(Cells, MistakesAreRefusedWithTheNearestName) {
    EXPECT_THAT(refusal("set", {"bear.curli.health=1"}), HasSubstr("mean curly"));
    EXPECT_THAT(refusal("set", {"bear.*.helth=1"}), HasSubstr("mean health"));
    EXPECT_THAT(refusal("set", {"baer.curly.health=1"}), HasSubstr("table bear"));
    EXPECT_THAT(refusal("set", {"bear.*.health=1", "--where", "factoin=x"}), HasSubstr("mean faction"));
    EXPECT_THAT(refusal("set", {"bear.moe.faction=FACTION_COPS"}), HasSubstr("mean FACTION_COP"));
    EXPECT_THAT(refusal("set", {"bear.moe.boss=7"}), HasSubstr("true or false"));
}

TEST_F(Cells, DoubtfulValuesGetAWarning) {
    EXPECT_THAT(succeed("set", {"bear.moe.weapon=uzi02"}).err, HasSubstr("mean uzi01"));
    EXPECT_THAT(succeed("set", {"bear.moe.health=5000"}).err, HasSubstr("outside"));
    EXPECT_THAT(succeed("set", {"bear.chubby.weapon=uzi01"}).err, IsEmpty());
}

TEST_F(Cells, ArithmeticOnAWholeRowLeavesItsWordsAlone) {
    succeed("set", {"bear.chubby.*=old*2"});
    EXPECT_EQ(get("bear.chubby.health"), "200");
    EXPECT_EQ(get("bear.chubby.voice"), "soft");
}

TEST_F(Cells, RowsAreFilteredAndSorted) {
    const Json rows =
        succeed("table", {"bear", "--where", "health>100", "--sort=-health", "--columns", "health,boss", "--json"})
            .json();
    ASSERT_EQ(rows.size(), 2U);
    EXPECT_EQ(rows[0]["row"], "curly.ep1_cha4");
    EXPECT_EQ(rows[1]["cells"], (Json{{"health", 300}, {"boss", false}}));
}

TEST_F(Cells, ASheetAppliesItsEditsHereAndAllItsDifferencesElsewhere) {
    succeed("set", {"bear.curly.health=310"});
    const std::string edited = replaceAll(sheet(), ",soft,", ",loud,");
    succeed("set", {"bear.curly.health=320"});
    EXPECT_EQ(changesFrom(edited).size(), 1U);
    EXPECT_EQ(get("bear.curly.health"), "320");
    game = root / "other";
    EXPECT_EQ(changesFrom(replaceAll(replaceAll(edited, ",", ";"), ";0.", ";0,")).size(), 2U);
    EXPECT_EQ(get("bear.curly.health"), "310");
}

TEST_F(Cells, AwkwardWordsSurviveASheet) {
    for (const char* typed : {"=1+1", "007", R"("original")", R"(" a ")", R"("a\nb")", "'tis", "a,\"b", R"("")"}) {
        const fs::path first = game;
        succeed("set", {std::string("bear.moe.voice=") + typed});
        const std::string text = sheet();
        const std::string words = succeed("get", {"bear.moe.voice"}).out;
        EXPECT_THAT(text, Not(HasSubstr(",=")));
        EXPECT_THAT(changesFrom(text), IsEmpty());
        game = root / "other";
        EXPECT_EQ(changesFrom(text).size(), 1U) << typed;
        EXPECT_EQ(succeed("get", {"bear.moe.voice"}).out, words);
        game = first;
    }
}

}  // namespace
}  // namespace lupatch::test
