// A game that changes under lupatch: updates, copied outputs, backups, neighbours, links and lost records.
#include "base/text.h"
#include "support/sandbox.h"

namespace lupatch::test {

class ChangingGame : public Sandbox {
protected:
    static Bytes rules(std::string_view news = "", std::string_view bonus = "20") {
        const std::string script = fmt::format("{}function Open()\n{}{}Close()\nend\n", news, award("SCORE_HIT", "10"),
                                               award("SCORE_BONUS", bonus));
        return containerWith({{"rules", script}});
    }

    static Files firstEdition() {
        return {{"lu/rules.lu", rules()}, {"lu/other.lu", containerWith({{"other", award("SCORE_JUMP", "5")}})}};
    }

    ChangingGame() { putFiles(game, firstEdition()); }

    std::string code() const { return succeed("cat", {"rules"}).out; }

    void put(std::string_view from, std::string_view to) const {
        ASSERT_THAT(code(), HasSubstr(std::string(from)));
        succeed("put", {"rules", file("edited.lua", replaceAll(code(), from, to))});
    }

    /// It rings a bell, and doubles a number in each file.
    std::string bellMod() const {
        put("Close()", "Close() Ring()");
        succeed("mod make", {at("bell"), "--source"});
        succeed("undo");
        file("bell/values.txt", "rules.hit = old*2\nother.jump = old*2\n");
        return at("bell");
    }

    /// The new statement shifts every value of the script.
    Files update(std::string_view bonus = "20") const {
        Files files = firstEdition();
        files["lu/rules.lu"] = rules("News(1, 2)\n", bonus);
        putFiles(game, {{"lu/rules.lu", files.at("lu/rules.lu")}});
        return files;
    }
};

TEST_F(ChangingGame, CommandsSayThatAFileWasReplacedAndWriteNothing) {
    succeed("mod apply", {bellMod()});
    update("25");
    const Files before = snapshot(game);
    EXPECT_THAT(succeed("mod list").err, HasSubstr("now the originals: lu/rules.lu"));
    EXPECT_THAT(succeed("list", {"--changed"}).out, testing::AllOf(HasSubstr("other.jump"), Not(HasSubstr("bonus"))));
    EXPECT_TRUE(snapshot(game) == before);
}

TEST_F(ChangingGame, TheNextShipCarriesModsAndEditsOver) {
    succeed("mod apply", {bellMod()});
    succeed("set", {"rules.bonus=77"});
    put("Ring()", "Ring() Mine()");
    const Files second = update();
    succeed("set", {"other.jump=11"});
    EXPECT_THAT(code(), testing::AllOf(HasSubstr("News(1, 2)"), HasSubstr("Ring()"), HasSubstr("Mine()")));
    EXPECT_EQ(get("rules.hit"), "20");
    EXPECT_EQ(get("rules.bonus"), "77");
    EXPECT_THAT(succeed("mod list").err, IsEmpty());
    succeed("restore");
    EXPECT_TRUE(snapshot(game) == second);
}

TEST_F(ChangingGame, AnUpdateThatBringsEveryFileAnewLosesNoPartOfAMod) {
    succeed("mod apply", {bellMod()});
    const Files second = update();
    putFiles(game, second);
    succeed("reapply");
    EXPECT_EQ(get("rules.hit"), "20");
    EXPECT_EQ(get("other.jump"), "10");
    succeed("undo");
    EXPECT_TRUE(snapshot(game) == second);
    succeed("redo");
    EXPECT_EQ(get("other.jump"), "10");
    succeed("mod remove", {"bell"});
    EXPECT_TRUE(snapshot(game) == second);
}

TEST_F(ChangingGame, AModComesOffAfterAnUpdate) {
    succeed("mod apply", {bellMod()});
    const Files second = update();
    succeed("mod remove", {"bell"});
    EXPECT_TRUE(snapshot(game) == second);
}

TEST_F(ChangingGame, WhatNoLongerFitsIsNamed) {
    succeed("mod apply", {bellMod()});
    putFiles(game,
             {{"lu/rules.lu", containerWith({{"rules", "function Shut()\n" + award("SCORE_BONUS", "20") + "end"}})}});
    EXPECT_THAT(succeed("reapply").err,
                testing::AllOf(HasSubstr("does not fit the script rules"), HasSubstr("rules.hit")));
    EXPECT_EQ(get("other.jump"), "10");
}

TEST_F(ChangingGame, RestoreKeepsTheUpdateAndSaysWhereTheFirstOriginalIs) {
    succeed("mod apply", {bellMod()});
    const Files second = update();
    const fs::path first = game / ".lupatch" / "versions" / digestOf(rules());
    EXPECT_THAT(succeed("restore", {"--force"}).err, HasSubstr(pathText(first.filename())));
    EXPECT_TRUE(snapshot(game) == second);
    succeed("set", {"rules.hit=1"});
    EXPECT_EQ(readFile(first), rules());
}

TEST_F(ChangingGame, UndoNeverCrossesAnUpdate) {
    succeed("set", {"rules.hit=1"});
    const Files second = update();
    EXPECT_THAT(refusal("undo", {"--force"}), HasSubstr("earlier lu/rules.lu"));
    succeed("reapply");
    succeed("undo");
    EXPECT_TRUE(snapshot(game) == second);
    EXPECT_THAT(refusal("undo", {"--force"}), HasSubstr("earlier lu/rules.lu"));
    succeed("redo");
    EXPECT_EQ(get("rules.hit"), "1");
}

TEST_F(ChangingGame, AFileThatStillHoldsAChangeOfOursIsNoUpdate) {
    succeed("set", {"rules.bonus=77"});
    update("77");
    EXPECT_THAT(refusal("restore"), HasSubstr("another program"));
    succeed("restore", {"--force"});
    EXPECT_TRUE(snapshot(game) == firstEdition());
}

TEST_F(ChangingGame, OutputThatIsCopiedInIsKnownAsOurs) {
    const std::string mod = bellMod();
    fs::remove_all(game / ".lupatch");
    succeed("mod apply", {mod, "--out", at("out")});
    putFiles(game, snapshot(root / "out"));
    succeed("mod apply", {mod});
    EXPECT_EQ(get("rules.hit"), "20");
    succeed("restore");
    EXPECT_TRUE(snapshot(game) == firstEdition());
}

TEST_F(ChangingGame, AFileBesideTheGameDoesNotTakeOverItsOutput) {
    succeed("set", {"rules.hit=1", "--out", at("out")});
    putFiles(game, snapshot(root / "out"));
    ASSERT_EQ(runCli({"unpack", pathText(game / "lu/rules.lu"), at("unpacked")}).code, 0);
    ASSERT_EQ(runCli({"pack", at("unpacked"), at("copy.lu")}).code, 0);
    ASSERT_EQ(runCli({"set", at("copy.lu"), "rules.hit=2"}).code, 0);
    succeed("set", {"rules.bonus=2"});
    fs::rename(game, root / "moved");
    game = root / "moved";
    succeed("restore");
    EXPECT_TRUE(snapshot(game) == firstEdition());
}

TEST_F(ChangingGame, OutputIsKnownOnTopOfEarlierShips) {
    succeed("set", {"rules.hit=1"});
    succeed("set", {"rules.bonus=2", "other.jump=3", "--out", at("out")});
    putFiles(game, snapshot(root / "out"));
    succeed("undo");
    EXPECT_EQ(get("rules.hit"), "1");
    EXPECT_EQ(get("other.jump"), "5");
    succeed("undo");
    EXPECT_TRUE(snapshot(game) == firstEdition());
}

TEST_F(ChangingGame, AShipFromAFolderOfTwoGamesIsRefused) {
    game = root / "games";
    putFiles(game / "first", firstEdition());
    putFiles(game / "second", firstEdition());
    EXPECT_THAT(refusal("set", {"rules.hit=1"}), testing::AllOf(HasSubstr("first"), HasSubstr("second")));
    EXPECT_EQ(get("rules.hit"), "10");
}

TEST_F(ChangingGame, BackupsInsideTheGameAreLeftAloneAndNamed) {
    const Files backups = {
        {"lu_backup/rules.lu", rules()}, {"lu - Copy/rules.lu", rules()}, {"lu/rules - Copy.lu", rules()}};
    putFiles(game, backups);
    EXPECT_THAT(succeed("set", {"rules.hit=1"}).err, testing::AllOf(HasSubstr("lu_backup"), HasSubstr("lu - Copy")));
    EXPECT_EQ(get("rules.hit"), "1");
    for (const auto& [name, bytes] : backups) EXPECT_EQ(snapshot(game).at(name), bytes) << name;
}

TEST_F(ChangingGame, ALinkToItsFolderSharesTheHistory) {
    const fs::path real = game;
    for (const fs::path& target : {real, real / "lu"}) {
        const fs::path link = root / fmt::format("link-to-{}", pathText(target.filename()));
        std::error_code error;
        fs::create_directory_symlink(target, link, error);
        if (error) GTEST_SKIP() << "links are not allowed here";
        game = real;
        succeed("set", {"rules.bonus=2"});
        game = link;
        succeed("set", {"rules.hit=1"});
        game = real;
        EXPECT_EQ(succeed("history", {"--json"}).json().size(), 2U);
        succeed("undo");
        succeed("undo");
        EXPECT_TRUE(snapshot(game) == firstEdition());
    }
}

TEST_F(ChangingGame, RestoreNeedsNoRecordOfAShip) {
    succeed("mod apply", {bellMod()});
    fs::remove_all(game / ".lupatch" / "changes");
    succeed("restore", {"--force"});
    EXPECT_TRUE(snapshot(game) == firstEdition());
}

TEST_F(ChangingGame, ARecordThatCannotBeReadForAMomentCostsNoUndo) {
    succeed("mod apply", {bellMod()});
    const WorkspacePointer workspace = openWorkspace();
    const HistoryView& history = *workspace->history();
    const fs::path record = history.store().blobFile(history.history().ships.back().digest);
    fs::rename(record, root / "record");
    fs::create_directory(record);
    EXPECT_THAT(refusal("restore", {"--force"}), HasSubstr(pathText(record.filename())));
    fs::remove(record);
    fs::rename(root / "record", record);
    succeed("undo");
    EXPECT_TRUE(snapshot(game) == firstEdition());
}

TEST_F(ChangingGame, WithBothListsLostNoModAppliesTwice) {
    const std::string mod = bellMod();
    succeed("mod apply", {mod});
    fs::remove(game / ".lupatch" / "history.json");
    fs::remove(game / ".lupatch" / "originals.json");
    EXPECT_THAT(refusal("mod apply", {mod, "--force"}), HasSubstr("the game has been changed"));
}

TEST_F(ChangingGame, AnUndoneShipCanBeHadAfterLaterOnes) {
    put("Close()", "Close() Mine()");
    succeed("undo");
    succeed("set", {"rules.hit=1"});
    const Json undone = succeed("history", {"--undone", "--json"}).json();
    ASSERT_EQ(undone.size(), 1U);
    succeed("redo", {"--ship", undone[0].at("number").dump()});
    EXPECT_THAT(code(), HasSubstr("Mine()"));
    EXPECT_EQ(get("rules.hit"), "1");
    EXPECT_THAT(refusal("redo", {"--ship", "99"}), HasSubstr("no ship with the number 99"));
}

}  // namespace lupatch::test
