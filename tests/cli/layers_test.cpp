// What layers mean, in cases that once went wrong: the result depends on the list of mods, and not on the way there.
#include "base/text.h"
#include "support/sandbox.h"

namespace lupatch::test {

class LayerCases : public SampleGame {
protected:
    std::string modOf(const std::string& name, const std::string& values) const {
        putFiles(root / name, {{"mod.toml", toBytes("name = '" + name + "'")}, {"values.txt", toBytes(values)}});
        return at(name);
    }

    Outcome applyValues(const std::string& name, const std::string& values, const char* prefer = nullptr) const {
        std::vector<std::string> arguments = {modOf(name, values)};
        if (prefer) arguments.insert(arguments.end(), {"--prefer", prefer});
        return succeed("mod apply", arguments);
    }

    /// Applies the mod `newbie`, whose code adds a bear with a health of 150 and a bat.
    void applyNewBear(const std::string& comment = {}) const {
        const std::string patch =
            "lupatch patch 1\n@@ statements in top\nbefore end\n"
            R"(+ NEWBIE = NPCDef("Newbie", 0, JOCK, 0, FACTION_COP_BEAR_HASH, 55, false, {0.2, 0.3, 1.0}, 150, 1600, )"
            R"(1.5, {0.4, 0.7, 1.0}, COP_SOUNDSUFFIX, "bat"))";
        putFiles(root / "newbie", {{"mod.toml", toBytes(std::string("name = 'newbie'"))},
                                   {"scripts/naughtyisland_npcs.patch", toBytes(patch + comment + "\n")}});
        succeed("mod apply", {at("newbie")});
    }

    void putBears(const std::string& from, const std::string& to) const {
        const std::string text = succeed("cat", {"naughtyisland_npcs"}).out;
        ASSERT_THAT(text, HasSubstr(from));
        succeed("put", {"naughtyisland_npcs", file("edited.lua", replaceAll(text, from, to))});
    }

    Json listedMod(const std::string& name) const {
        for (const Json& mod : succeed("mod list", {"--json"}).json()) {
            if (mod["name"] == name) return mod;
        }
        return {};
    }

    /// What the user's own edits, as a mod, make of that cell where only the mod `base` is applied.
    std::string valueFromOwnEditsOverBase(const std::string& name) {
        succeed("mod make", {at("mine.lumod"), "--mine"});
        game = root / "second";
        putFiles(game, sampleGame());
        succeed("mod apply", {at("base")});
        succeed("mod apply", {at("mine.lumod"), "--prefer", "new"});
        return get(name);
    }

    static std::string toughCops() { return LUPATCH_SOURCE_DIR "/samples/mods/tough-cops"; }
};

TEST_F(LayerCases, AConditionFollowsTheModsBelow) {
    applyValues("a", "bear.chubby.leadership = 77");
    applyValues("b", "bear.*.health = 9999 where leadership=77");
    EXPECT_EQ(get("bear.chubby.health"), "9999");
    succeed("mod disable", {"a"});
    EXPECT_EQ(get("bear.chubby.health"), "135");
    succeed("mod enable", {"a"});
    EXPECT_EQ(get("bear.chubby.health"), "9999");
    succeed("mod order", {"a"});
    EXPECT_EQ(get("bear.chubby.health"), "135");
}

TEST_F(LayerCases, AConditionSeesNeitherItsOwnModNorTheUsersEdits) {
    succeed("set", {"bear.daisy.leadership=77"});
    applyValues("b", "bear.chubby.leadership = 77\nbear.*.health = 9999 where leadership=77");
    EXPECT_EQ(get("bear.chubby.health"), "135");
    EXPECT_EQ(get("bear.daisy.health"), "90");
}

TEST_F(LayerCases, AConditionSeesALoserWhoseWinnerIsDisabled) {
    applyValues("winner", "bear.chubby.leadership = 66");
    applyValues("loser", "bear.chubby.leadership = 77", "current");
    succeed("mod disable", {"winner"});
    applyValues("picky", "bear.*.health = 9999 where leadership=77");
    EXPECT_EQ(get("bear.chubby.leadership"), "77");
    EXPECT_EQ(get("bear.chubby.health"), "9999");
    succeed("mod enable", {"winner"});
    EXPECT_EQ(get("bear.chubby.leadership"), "66");
    EXPECT_EQ(get("bear.chubby.health"), "135");
}

TEST_F(LayerCases, AFormulaRoundsToItsCellsKindSoAModAlwaysComesOff) {
    applyValues("c", "bear.chubby.health = 200");
    applyValues("d", "bear.chubby.health = old*1.5");
    EXPECT_EQ(get("bear.chubby.health"), "300");
    succeed("mod remove", {"c"});
    EXPECT_EQ(get("bear.chubby.health"), "203");
    succeed("mod remove", {"d"});
    EXPECT_TRUE(snapshot(game) == sampleGame());
}

TEST_F(LayerCases, AnEditToAnAddedRowOutlivesWhatHappensToItsMod) {
    applyNewBear();
    succeed("set", {"bear.newbie.health=321"});
    applyNewBear(" -- the next version");
    EXPECT_EQ(get("bear.newbie.health"), "321");
    succeed("mod disable", {"newbie"});
    succeed("mod enable", {"newbie"});
    EXPECT_EQ(get("bear.newbie.health"), "321");
    succeed("mod remove", {"newbie"});
    EXPECT_TRUE(snapshot(game) == sampleGame());
    applyNewBear(" -- a third version");
    EXPECT_EQ(get("bear.newbie.health"), "321");
}

TEST_F(LayerCases, AnEditToTheValueThatAModGivesStaysWhenTheModGoes) {
    applyValues("base", "insane.cop = 4000");
    succeed("set", {"insane.cop=4000"});
    succeed("mod remove", {"base"});
    EXPECT_EQ(get("insane.cop"), "4000.0");
}

TEST_F(LayerCases, AValueSetBackAgainstAModIsInTheUsersMod) {
    applyValues("base", "insane.cop = 4000");
    succeed("set", {"insane.cop=original"});
    EXPECT_EQ(valueFromOwnEditsOverBase("insane.cop"), "2000.0");
}

TEST_F(LayerCases, ACellSetBackByASheetIsInTheUsersMod) {
    applyValues("base", "bear.chubby.health = 270");
    succeed("set", {"--from", file("bears.csv", "bear,health\nchubby,original\n")});
    EXPECT_EQ(valueFromOwnEditsOverBase("bear.chubby.health"), "135");
}

TEST_F(LayerCases, TextSetBackAgainstAModIsInTheUsersMod) {
    const std::string name = "text.score_insane_cop.en_us";
    const std::string original = get(name);
    applyValues("base", name + " = Cracked");
    succeed("set", {name + "=original"});
    EXPECT_EQ(valueFromOwnEditsOverBase(name), original);
}

TEST_F(LayerCases, AStringThatPutChangedHasTheGamesOriginal) {
    putBears(R"("katana")", R"("spoon")");
    ASSERT_EQ(get("bear.shade.weapon"), "spoon");
    succeed("set", {"bear.shade.weapon=original"});
    EXPECT_EQ(get("bear.shade.weapon"), "katana");
}

TEST_F(LayerCases, TheOriginalOfAModsOwnConstantIsTheMods) {
    applyNewBear();
    const Files asApplied = snapshot(game);
    succeed("set", {"bear.newbie.health=321"});
    putBears(R"("bat")", R"("spoon")");
    succeed("set", {"bear.newbie.health=original", "bear.newbie.weapon=original"});
    EXPECT_EQ(get("bear.newbie.health"), "150");
    EXPECT_EQ(get("bear.newbie.weapon"), "bat");
    EXPECT_TRUE(snapshot(game) == asApplied);
}

TEST_F(LayerCases, ARestoredFileStaysRestoredUntilItsModIsAppliedAgain) {
    const std::string island = "lu/naughtyisland.lu";
    succeed("mod apply", {toughCops()});
    applyValues("other", "bear.daisy.health = 91\nfinishingscare = 750");
    succeed("restore", {"--only", "naughtyisland"});
    applyValues("later", "combo.max = 3000");
    succeed("mod order", {"tough-cops"});
    EXPECT_TRUE(snapshot(game).at(island) == sampleGame().at(island));
    EXPECT_EQ(get("bear.curly.ep1_cha1.health"), "540");
    EXPECT_EQ(listedMod("tough-cops")["restored"], Json::array({island}));
    const std::string listing = succeed("mod list").out;
    EXPECT_THAT(splitLines(listing), Contains(testing::AllOf(HasSubstr("restored"), HasSubstr("naughtyisland"))));

    succeed("mod apply", {toughCops()});
    EXPECT_EQ(get("bear.curly.health"), "203");
    EXPECT_EQ(get("insane.cop"), "4000.0");
    EXPECT_EQ(get("bear.daisy.health"), "90");
    EXPECT_EQ(listedMod("tough-cops")["restored"], Json::array());
    EXPECT_EQ(listedMod("other")["restored"], Json::array({island}));
}

TEST_F(LayerCases, AModWithNothingLeftAfterARestoreLeavesTheList) {
    applyValues("small", "bear.daisy.health = 91");
    succeed("restore", {"--only", "naughtyisland"});
    EXPECT_THAT(succeed("mod list", {"--json"}).json(), IsEmpty());
}

TEST_F(LayerCases, PeopleSeeOnlyTheCellsName) {
    applyValues("first", "bear.curly.health = 270\ngrade.ep1_story.gold = 400000");
    const std::string second = modOf("second", "bear.curly.health = 99999\ngrade.ep1_story.gold = 410000");
    const std::string conflicts = refusal("mod apply", {second});
    succeed("mod apply", {second, "--prefer", "new"});
    for (const std::string& shown : {conflicts, succeed("history").out, succeed("mod list").out}) {
        EXPECT_THAT(shown, testing::AllOf(HasSubstr("bear.curly.health"), HasSubstr("grade.ep1_story.gold")));
        EXPECT_THAT(shown, Not(testing::AnyOf(HasSubstr("npcdef"), HasSubstr("grade.1."))));
    }
    const std::string findings = run("check").out;
    EXPECT_THAT(splitLines(findings), Contains(HasSubstr("(99999) is outside")).Times(1));
    EXPECT_THAT(findings, HasSubstr("bear.curly.health (99999) is outside"));
    EXPECT_THAT(findings, Not(HasSubstr("npcdef")));
}

TEST_F(LayerCases, AFormulaBuildsOnTheWinnerAndWinsOverNobody) {
    applyValues("first", "bear.chubby.health = 270");
    applyValues("second", "bear.chubby.health = 500", "new");
    applyValues("third", "bear.chubby.health = old*1.5");
    EXPECT_EQ(get("bear.chubby.health"), "750");
    Json conflict = listedMod("first")["conflicts"][0];
    EXPECT_EQ(conflict["winner"], "second");
    EXPECT_EQ(conflict["losers"], Json::array({"first"}));
    const std::string listing = succeed("mod list").out;
    EXPECT_THAT(splitLines(listing), Contains(testing::AllOf(HasSubstr("third"), HasSubstr("builds on"))));
}

TEST_F(LayerCases, AModWhoseConditionMatchesNoRowYetInstallsWithANote) {
    EXPECT_THAT(applyValues("picky", "bear.*.health = 9999 where leadership=77").err, HasSubstr("leadership=77"));
    EXPECT_TRUE(snapshot(game) == sampleGame());
    applyValues("a", "bear.chubby.leadership = 77");
    succeed("mod order", {"picky"});
    EXPECT_EQ(get("bear.chubby.health"), "9999");
}

TEST_F(LayerCases, AValueWhoseRowIsGoneIsListedAsGone) {
    applyValues("base", "bear.daisy.health = 91");
    std::string withoutDaisy;
    const std::string text = succeed("cat", {"naughtyisland_npcs"}).out;
    for (const std::string_view line : splitLines(text)) {
        if (!line.starts_with("DAISY")) withoutDaisy += std::string(line) + "\n";
    }
    succeed("put", {"naughtyisland_npcs", file("edited.lua", withoutDaisy)});
    EXPECT_THAT(succeed("mod list").out, testing::AllOf(HasSubstr("gone"), Not(HasSubstr("overridden"))));
    EXPECT_EQ(listedMod("base")["overridden"], 0);
}

}  // namespace lupatch::test
