#include "app/ship.h"
#include "base/text.h"
#include "change/assign.h"
#include "support/sandbox.h"

namespace lupatch::test {
namespace {

class HistoryCommands : public SampleGame {
protected:
    size_t versionCount() const { return listFolder(game / ".lupatch" / "versions").size(); }

    /// As another tool would: a valid container with other bytes.
    /// Another tool adds a line to the script as it is.
    Bytes changeBehindOurBack() const {
        const std::string script = succeed("cat", {"finishingscare", "--only", "copbear"}).out;
        Bytes bytes = containerWith({{"finishingscare", script + "TheirLine()\n"}});
        putFiles(game, {{"lu/copbear.lu", bytes}});
        return bytes;
    }

    bool isKept(const Bytes& bytes) const { return pathExists(game / ".lupatch" / "versions" / digestOf(bytes)); }
};

}  // namespace

TEST_F(HistoryCommands, UndoGoesBackOneShipAtATime) {
    succeed("set", {"combo.max=3000"});
    const Files afterFirst = snapshot(game);
    succeed("set", {"combo.max=4000", "finishingscare=1"});
    EXPECT_EQ(succeed("history", {"--json"}).json()[1]["files"].size(), 13U);
    succeed("undo");
    EXPECT_TRUE(snapshot(game) == afterFirst);
    succeed("undo");
    EXPECT_TRUE(snapshot(game) == sampleGame());
    EXPECT_THAT(refusal("undo"), HasSubstr("no ship"));
}

TEST_F(HistoryCommands, EveryShipIsKeptAndNoneKeepsACopyOfAFile) {
    for (int i = 1; i <= 25; ++i) succeed("set", {fmt::format("combo.max={}", 3000 + i)});
    EXPECT_EQ(succeed("history", {"--json"}).json().size(), 25U);
    EXPECT_EQ(versionCount(), 1U);
    succeed("restore");
    EXPECT_TRUE(snapshot(game) == sampleGame());
    succeed("undo");
    EXPECT_EQ(get("combo.max"), "3025.0");
    for (int i = 0; i < 25; ++i) succeed("undo");
    EXPECT_TRUE(snapshot(game) == sampleGame());
}

TEST_F(HistoryCommands, IdenticalContentIsStoredOnce) {
    for (int i = 0; i < 6; ++i) succeed("set", {fmt::format("combo.max={}", 3000 + i % 2)});
    EXPECT_EQ(versionCount(), 1U);
}

TEST_F(HistoryCommands, RestoreCanTakeSomeContainers) {
    succeed("set", {"finishingscare=1"});
    succeed("restore", {"--only", "copbear"});
    EXPECT_EQ(succeed("list", {"--changed", "--json"}).json().size(), 11U);
    EXPECT_THAT(refusal("restore", {"--only", "nobear"}), HasSubstr("matches no container"));
}

TEST_F(HistoryCommands, SurvivesAMoveToALongPathInOtherAlphabets) {
    succeed("set", {"combo.max=3000"});
    const fs::path moved = root / toPath("Мишка é 熊") / std::string(100, 'x') / std::string(100, 'y') / "my game";
    makeFolders(moved.parent_path());
    Disk::real().rename(std::exchange(game, moved), moved);
    succeed("set", {"combo.max=original*2"});
    EXPECT_EQ(get("combo.max"), "5100.0");
    succeed("restore");
    EXPECT_TRUE(snapshot(game) == sampleGame());
}

TEST_F(HistoryCommands, AContainerAndItsFolderShareOneHistory) {
    for (const bool folderFirst : {true, false}) {
        const fs::path folder = root / (folderFirst ? "first" : "second");
        putFiles(folder, sampleGame());
        for (int i = 0; i < 4; ++i) {
            game = (i % 2 == 0) == folderFirst ? folder : folder / "lu" / "global.lu";
            succeed("set", {"combo.max=old+1"});
            EXPECT_EQ(succeed("list", {"--changed", "--json"}).json()[0]["original"], 2550.0);
        }
        EXPECT_FALSE(pathExists(folder / "lu" / ".lupatch"));
        for (int i = 0; i < 4; ++i) succeed("undo");
        EXPECT_TRUE(snapshot(folder) == sampleGame());
    }
}

TEST_F(HistoryCommands, AnUnrelatedHistoryAboveTheGameIsNotUsed) {
    putFiles(root, {{"loose.lu", sampleGame().at("lu/global.lu")}});
    ASSERT_EQ(runCli({"set", at("loose.lu"), "combo.max=3000"}).code, 0);
    succeed("set", {"combo.max=4000"});
    EXPECT_TRUE(pathExists(game / ".lupatch" / "history.json"));
}

TEST_F(HistoryCommands, AnotherToolsChangeIsReplacedOnlyByForceAndThenKept) {
    for (const char* command : {"undo", "restore"}) {
        succeed("set", {"finishingscare=1"});
        const Bytes theirs = changeBehindOurBack();
        EXPECT_THAT(refusal(command), HasSubstr("lu/copbear.lu"));
        EXPECT_THAT(succeed(command, {"--force"}).err, HasSubstr("kept as"));
        EXPECT_TRUE(snapshot(game) == sampleGame());
        EXPECT_TRUE(isKept(theirs));
    }
}

TEST_F(HistoryCommands, AShipBuildsOnAnotherToolsChangeAndRemembersIt) {
    succeed("set", {"finishingscare=1"});
    const Bytes theirs = changeBehindOurBack();
    EXPECT_THAT(succeed("set", {"finishingscare=old+1"}).err, HasSubstr("lu/copbear.lu had been changed"));
    EXPECT_EQ(get("finishingscare", "copbear"), "2.0");
    EXPECT_THAT(succeed("cat", {"finishingscare", "--only", "copbear"}).out, HasSubstr("TheirLine()"));
    EXPECT_THAT(refusal("restore"), HasSubstr("lu/copbear.lu"));
    succeed("undo");
    EXPECT_EQ(readFile(game / "lu" / "copbear.lu"), theirs);
    EXPECT_THAT(refusal("undo"), HasSubstr("lu/copbear.lu"));
}

TEST_F(HistoryCommands, AFileThatChangedSinceItWasReadIsNotOverwritten) {
    const WorkspacePointer workspace = openWorkspace();
    Edits edits;
    assign(workspace->game(), {Assignment::parse("finishingscare=1")}, {}, edits);
    const ChangeSet pending = edits.layer();
    Plan plan = planShip(workspace, pending, "set");
    changeBehindOurBack();
    const Files before = snapshot(game);
    EXPECT_THAT(errorOf([&] { planShip(workspace, pending, "set"); }), HasSubstr("lu/copbear.lu: it has changed"));
    EXPECT_THAT(errorOf([&] { deliver(plan, {}); }), HasSubstr("lu/copbear.lu: it has changed"));
    EXPECT_TRUE(snapshot(game) == before);
}

TEST_F(HistoryCommands, ADamagedOriginalIsNeverRestored) {
    succeed("set", {"combo.max=3000"});
    Bytes original = sampleGame().at("lu/global.lu");
    const fs::path kept = game / ".lupatch" / "versions" / digestOf(original);
    original[0x10] ^= 1;
    writeScratchFile(kept, original);
    EXPECT_THAT(refusal("restore"), HasSubstr("damaged"));
}

TEST_F(HistoryCommands, ADamagedOrNewerHistoryStopsWritingButNotReading) {
    succeed("set", {"combo.max=3000"});
    const std::string text = readTextFile(game / ".lupatch" / "history.json");
    file("game/.lupatch/history.json", replaceAll(text, "3000.0", "3001.0"));
    EXPECT_THAT(refusal("set", {"combo.max=1"}), HasSubstr("checksum"));
    EXPECT_EQ(get("combo.max"), "3000.0");
    file("game/.lupatch/history.json", replaceAll(text, "\"version\": 3", "\"version\": 4"));
    EXPECT_THAT(refusal("undo"), HasSubstr("newer lupatch"));
    EXPECT_THAT(refusal("list", {"--changed"}), HasSubstr("newer lupatch"));
}

TEST_F(HistoryCommands, LosingTheHistoryFileLosesNoOriginal) {
    succeed("set", {"combo.max=3000"});
    Disk::real().remove(game / ".lupatch" / "history.json");
    succeed("set", {"combo.max=4000"});
    EXPECT_TRUE(isKept(sampleGame().at("lu/global.lu")));
}

TEST_F(HistoryCommands, OneReadOnlyFileOfTwelveStopsTheShip) {
    fs::permissions(game / "lu" / "normalbear.lu", fs::perms::owner_read);
    EXPECT_THAT(refusal("set", {"finishingscare=1"}), HasSubstr("lu/normalbear.lu: it is read-only"));
    EXPECT_FALSE(pathExists(game / ".lupatch"));
}

}  // namespace lupatch::test
