#include "base/text.h"
#include "support/sandbox.h"

namespace lupatch::test {

using Set = SampleGame;

TEST_F(Set, ChangesEveryCopyAndNothingElse) {
    const Outcome outcome = succeed("set", {"insane.cop=2500", "FinishingScare=750", "combo.2.multiplier=3"});
    EXPECT_THAT(outcome.out, HasSubstr("2000.0  ->  2500.0"));
    EXPECT_EQ(get("insane.ninja"), "2000.0");
    EXPECT_EQ(get("finishingscare"), "750.0");
    EXPECT_EQ(get("combo.2.multiplier"), "3.0");
    EXPECT_EQ(succeed("list", {"--all", "--changed", "--json"}).json().size(), 14U);
    succeed("verify");
}

TEST_F(Set, EachArgumentOfTheLadderChangesAlone) {
    game /= toPath("lu/global.lu");
    for (const Json& row : succeed("list", {"combo.*.*", "--json"}).json()) {
        const std::string name = row["name"];
        succeed("set", {name + "=7777"});
        const Json changed = succeed("list", {"--changed", "--json"}).json();
        ASSERT_EQ(changed.size(), 1U) << name;
        EXPECT_EQ(changed[0]["name"], name);
        EXPECT_EQ(changed[0]["kind"], row["kind"]);
        succeed("set", {name + "=original"});
    }
    EXPECT_EQ(readFile(game), sampleGame().at("lu/global.lu"));
}

TEST_F(Set, TheSameValueWritesNothing) {
    const auto stamp = stampOf(game / "lu" / "global.lu");
    EXPECT_THAT(succeed("set", {"combo.max=2550", "insane.*=old"}).out, HasSubstr("Nothing to change"));
    EXPECT_EQ(stampOf(game / "lu" / "global.lu"), stamp);
    EXPECT_FALSE(pathExists(game / ".lupatch"));
}

TEST_F(Set, OnlyAndExceptChooseCopiesEachWithItsOwnOld) {
    succeed("set", {"--only", "CopBear", "finishingscare=600", "--only", "lu/ninja*.LU"});
    EXPECT_THAT(refusal("get", {"finishingscare"}), HasSubstr("600.0 in lu/copbear.lu, lu/ninjabear.lu"));
    EXPECT_THAT(succeed("list", {"finishingscare"}).out, HasSubstr("copies differ"));
    succeed("set", {"finishingscare=old*2", "--except", "ninjabear.lu"});
    EXPECT_EQ(get("finishingscare", "copbear"), "1200.0");
    EXPECT_EQ(get("finishingscare", "ninjabear"), "600.0");
    EXPECT_EQ(get("finishingscare", "unibear"), "1000.0");
}

TEST_F(Set, OneBadEditStopsThemAll) {
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases = {
        {{"insane.cop=nan"}, "finite"},
        {{"combo.3.multiplier=7.5"}, "fraction"},
        {{"insane.cpo=1"}, "Did you mean insane.cop"},
        {{"finishingscar=1"}, "Did you mean finishingscare"},
        {{"insane=1"}, "ambiguous"},
        {{"nothing.*=1"}, "no value matches"},
        {{"librarygameevents.time_left=1"}, "computed"},
        {{"--only", "copbare"}, "matches no container"},
        {{"--only", "copbear"}, "has no copy"},
        {{"insane.cop"}, "NAME=VALUE"}};
    for (auto [arguments, cause] : cases) {
        arguments.emplace_back("combo.max=9000");
        EXPECT_THAT(refusal("set", arguments), HasSubstr(cause));
    }
}

TEST_F(Set, DryRunAndOutLeaveTheGameAlone) {
    EXPECT_EQ(succeed("set", {"finishingscare=1", "--dry-run", "--json"}).json()["files"].size(), 12U);
    succeed("set", {"insane.cop=1", "--out", at("out")});
    EXPECT_TRUE(snapshot(game) == sampleGame());
    EXPECT_FALSE(pathExists(game / ".lupatch") || pathExists(root / "out" / ".lupatch"));
    EXPECT_THAT(refusal("set", {"insane.cop=1", "--out", at("game/mod")}), HasSubstr("inside the game"));
    game = root / "out";
    EXPECT_EQ(snapshot(game).size(), 1U);
    EXPECT_EQ(get("insane.cop"), "1.0");
}

TEST_F(Set, WhatOutReplacesIsKeptButNotInAHistory) {
    succeed("set", {"combo.max=3000", "--out", at("out")});
    const Bytes first = readFile(root / "out" / "lu" / "global.lu");
    EXPECT_THAT(succeed("set", {"combo.max=4000", "--out", at("out")}).err, HasSubstr("not merged"));
    EXPECT_EQ(readFile(root / "out" / ".lupatch-replaced" / digestOf(first) / "lu" / "global.lu"), first);
    EXPECT_FALSE(pathExists(root / "out" / ".lupatch"));
}

TEST_F(Set, OutIntoAGameWithAHistoryCanBeUndoneThere) {
    putFiles(root / "other", sampleGame());
    EXPECT_EQ(runCli({"set", at("other"), "combo.max=3000"}).code, 0);
    succeed("set", {"combo.max=4000", "--out", at("other")});
    game = root / "other";
    succeed("undo");
    EXPECT_EQ(get("combo.max"), "3000.0");
}

TEST_F(Set, FindsItsOriginalsAfterAFolderMovedInsideTheGame) {
    succeed("set", {"finishingscare=1"});
    makeFolders(game / "assets");
    fs::rename(game / "lu", game / "assets" / "lu");
    EXPECT_EQ(succeed("list", {"--changed", "--json"}).json().size(), 12U);
    succeed("set", {"finishingscare=2"});
    succeed("undo");
    succeed("undo");
    EXPECT_EQ(get("finishingscare"), "500.0");
    EXPECT_FALSE(pathExists(game / "lu"));
}

TEST_F(Set, LzxNeverOverwritesAContainer) {
    const std::string container = at("game/lu/global.lu");
    EXPECT_EQ(runCli({"lzx", "encode", "--window", "65536", container, container}).code, 1);
    EXPECT_TRUE(snapshot(game) == sampleGame());
}

TEST_F(Set, CompressesOnlyWhenAsked) {
    const auto sizeAfter = [&](const std::vector<std::string>& arguments) {
        succeed("set", arguments);
        return readFile(game / "lu" / "global.lu").size();
    };
    EXPECT_LT(sizeAfter({"combo.max=3000", "--compress"}) * 2, sizeAfter({"combo.max=4000"}));
}

TEST_F(Set, SaysWhenOneLiteralFeedsSeveralAwards) {
    putFiles(game, {{"s.lu", containerWith({{"s", "local p = 5" + award("SCORE_A", "p") + award("SCORE_B", "p")}})}});
    EXPECT_THAT(succeed("list", {"s.a"}).out, HasSubstr("one number with s.b"));
    EXPECT_THAT(refusal("set", {"s.a=1", "s.b=2"}), HasSubstr("one number"));
    EXPECT_THAT(succeed("set", {"s.a=6"}).err, HasSubstr("s.b"));
    succeed("set", {"s.*=old*2"});
    EXPECT_EQ(get("s.b"), "12");
}

TEST_F(Set, AnUnreadableContainerStopsItUnlessSkipped) {
    putFiles(game, {{"lu/copbear.lu", toBytes(ByteView(sampleGame().at("lu/copbear.lu")).first(400))}});
    const Outcome listed = run("list", {"finishingscare", "--json"});
    EXPECT_EQ(listed.code, 1);
    EXPECT_EQ(listed.json().size(), 11U);
    EXPECT_THAT(listed.err, HasSubstr("lu/copbear.lu: the file is cut short"));
    succeed("set", {"combo.max=9000"});
    EXPECT_THAT(refusal("set", {"finishingscare=1"}), HasSubstr("--skip-unreadable"));
    succeed("set", {"finishingscare=1", "--skip-unreadable"});
}

}  // namespace lupatch::test
