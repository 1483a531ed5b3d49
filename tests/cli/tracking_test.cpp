// A change stays with what it was made for, whatever is shipped, packed, undone or done by other programs around it.
#include "base/text.h"
#include "support/sandbox.h"

namespace lupatch::test {

class Tracking : public SampleGame {
protected:
    static constexpr const char* kThirdStep = "engine.HazingScoreMgr_AddCombo(5, 150.0, 6.0)\n";

    std::string makeMod(const std::string& name, const std::vector<std::string>& edits) const {
        succeed("set", edits);
        succeed("mod make", {at(name + ".lumod")});
        succeed("restore");
        return at(name + ".lumod");
    }

    static std::string replaced(const std::string& text, std::string_view from, std::string_view to) {
        const size_t position = text.find(from);
        EXPECT_NE(position, std::string::npos) << from << " is not in " << text;
        return position == std::string::npos ? text : std::string(text).replace(position, from.size(), to);
    }

    Outcome putEdited(const std::string& script, std::string_view from, std::string_view to) const {
        return succeed("put", {script, file("edited.lua", replaced(succeed("cat", {script}).out, from, to))});
    }

    void editExported(const std::string& script, std::string_view from, std::string_view to) const {
        const std::string name = "sources/" + script + ".lua";
        file(name, replaced(readTextFile(below(root, name)), from, to));
    }

    fs::path global() const { return game / "lu" / "global.lu"; }

    /// Unpacks the container into that folder, and returns the file of its first record that is no script.
    fs::path unpackGlobal(const std::string& folder) const {
        EXPECT_EQ(runCli({"unpack", pathText(global()), at(folder)}).code, 0);
        const std::vector<FolderEntry> records = listFolder(root / folder / "records");
        return root / folder / "records" / std::ranges::min(records, {}, &FolderEntry::name).name;
    }

    static Bytes markRecord(const fs::path& record) {
        Bytes bytes = readFile(record);
        bytes[0] ^= 0xFF;
        writeScratchFile(record, bytes);
        return bytes;
    }

    /// What another tool makes of the container: it works on a copy, of which the game's history knows nothing.
    void changeOutside(const std::function<void(const fs::path& copy)>& change) {
        const fs::path copy = root / fmt::format("outside-{}", ++outsideChanges_) / "global.lu";
        writeScratchFile(copy, readFile(global()));
        change(copy);
        writeFile(global(), readFile(copy));
    }

    bool isOriginal() const { return snapshot(game) == sampleGame(); }

private:
    int outsideChanges_ = 0;
};

TEST_F(Tracking, APackedRecordOutlastsAValueThatIsSetAndSetBack) {
    const Bytes marked = markRecord(unpackGlobal("first"));
    EXPECT_EQ(runCli({"pack", at("first"), pathText(global())}).code, 0);
    succeed("set", {"combo.max=3000"});
    succeed("set", {"combo.max=original"});
    EXPECT_EQ(readFile(unpackGlobal("second")), marked);
}

TEST_F(Tracking, PackKeepsAValueThatWasSetSinceUnpacking) {
    const fs::path record = unpackGlobal("first");
    succeed("set", {"combo.max=3000"});
    const Bytes marked = markRecord(record);
    EXPECT_EQ(runCli({"pack", at("first"), pathText(global())}).code, 0);
    EXPECT_EQ(get("combo.max"), "3000.0");
    EXPECT_EQ(readFile(unpackGlobal("second")), marked);
}

TEST_F(Tracking, PackRefusesToLoseCodeThatWasPutSinceUnpacking) {
    unpackGlobal("first");
    putEdited("scoremanager", kThirdStep, "");
    const fs::path script = root / "first" / "scripts" / "0001-scoremanager.luac";
    ASSERT_TRUE(pathExists(script));
    writeScratchFile(script, samples::compileLikeRetail("x = 1"));
    EXPECT_THAT(runCli({"pack", at("first"), pathText(global())}).err, HasSubstr("scoremanager has changed"));
    EXPECT_EQ(get("combo.3.threshold"), "350.0");
}

TEST_F(Tracking, OneWrongBitInAKeptOriginalIsRefusedByName) {
    const fs::path kept = game / ".lupatch" / "versions" / digestOf(readFile(global()));
    succeed("set", {"combo.max=3000"});
    Bytes bytes = readFile(kept);
    bytes[bytes.size() / 2] ^= 1;
    writeScratchFile(kept, bytes);
    EXPECT_THAT(refusal("set", {"combo.max=original"}), HasSubstr("lu/global.lu"));
    for (const char* command : {"undo", "restore"}) EXPECT_THAT(refusal(command, {"--dry-run"}), HasSubstr("damaged"));
}

TEST_F(Tracking, WithoutItsHistoryAGameSaysSoAndCanBeRestored) {
    succeed("set", {"combo.max=3000"});
    fs::remove(game / ".lupatch" / "history.json");
    EXPECT_THAT(refusal("restore"), testing::AllOf(HasSubstr("history.json is missing"), HasSubstr("lu/global.lu")));
    succeed("restore", {"--force"});
    EXPECT_TRUE(isOriginal());
}

TEST_F(Tracking, UndoingARemovalPutsTheModBackInItsPlace) {
    const std::vector<std::string> mods = {makeMod("x", {"insane.cop=1"}), makeMod("y", {"insane.cop=2"}),
                                           makeMod("z", {"insane.cop=3"})};
    for (const std::string& mod : mods) succeed("mod apply", {mod, "--prefer", "new"});
    succeed("mod remove", {"x"});
    succeed("undo");
    succeed("mod remove", {"z"});
    EXPECT_EQ(get("insane.cop"), "2.0");
}

TEST_F(Tracking, TheLoserOfAConflictWinsOnceTheOtherGoes) {
    const std::string first = makeMod("a", {"insane.cop=1"});
    const std::string second = makeMod("b", {"insane.cop=2"});
    succeed("mod apply", {first});
    succeed("mod apply", {second, "--prefer", "current"});
    EXPECT_EQ(get("insane.cop"), "1.0");
    succeed("mod remove", {"a"});
    EXPECT_EQ(get("insane.cop"), "2.0");
}

TEST_F(Tracking, AModFindsItsCallBelowAnAddedOne) {
    const std::string mod = makeMod("m", {"rules.ep1_story.objective.1=777"});
    putEdited("ep1_story_rules", "gGameEvents", award("SCORE_OBJECTIVE", "10000.0") + "\ngGameEvents");
    succeed("mod apply", {mod});
    EXPECT_EQ(get("rules.ep1_story.objective.1"), "10000.0");
    EXPECT_EQ(get("rules.ep1_story.objective.2"), "777.0");
    succeed("mod remove", {"m"});
    EXPECT_EQ(get("rules.ep1_story.objective.2"), "10000.0");
}

TEST_F(Tracking, AModComesOffItsCallOnceItsSiblingIsGone) {
    succeed("mod apply", {makeMod("m", {"rules.ep1_story.objective.2=777"})});
    putEdited("ep1_story_rules",
              "engine.HazingScoreMgr_AddScoreWithComboSettings(SCORE_GROUP_ACTION, SCORE_OBJECTIVE, "
              "SCORECATEGORY_PLAYER, 10000.0, false, false)",
              "");
    EXPECT_EQ(get("rules.ep1_story.objective"), "777.0");
    succeed("mod remove", {"m"});
    EXPECT_EQ(get("rules.ep1_story.objective"), "10000.0");
}

TEST_F(Tracking, ValuesThatOnlyShiftedAreStillOriginal) {
    putEdited("scoremanager", kThirdStep, "");
    EXPECT_THAT(succeed("set", {"*=original", "--json"}).json()["files"], IsEmpty());
    EXPECT_EQ(get("combo.3.threshold"), "350.0");
}

TEST_F(Tracking, AModHoldsNoValueThatOnlyShifted) {
    putEdited("scoremanager", kThirdStep, std::string("engine.HazingScoreMgr_AddCombo(3, 99.0, 3.0)\n") + kThirdStep);
    succeed("set", {"combo.9.threshold=2100"});
    succeed("mod make", {at("m.lumod")});
    succeed("restore");
    const Json changes = succeed("mod apply", {at("m.lumod"), "--json"}).json()["changes"];
    ASSERT_EQ(changes.size(), 1U);
    EXPECT_EQ(changes[0]["old_text"], "2050.0");
    EXPECT_EQ(changes[0]["text"], "2100.0");
}

TEST_F(Tracking, PutShowsItsCodeAndWhoseValuesItChangesOrRemoves) {
    succeed("mod apply", {makeMod("steep", {"combo.max=2600", "combo.4.threshold=360"})});
    const std::string text = replaced(replaced(succeed("cat", {"scoremanager"}).out, "2600.0", "2700.0"),
                                      "engine.HazingScoreMgr_AddCombo(10, 360.0, 12.0)\n", "lives = 9\n");
    const Json result = succeed("put", {"scoremanager", file("s.lua", text), "--dry-run", "--json"}).json();
    EXPECT_THAT(result["code"][0]["diff"].get<std::string>(), HasSubstr("+lives = 9"));
    ASSERT_EQ(result["changes"].size(), 1U);
    EXPECT_EQ(result["changes"][0]["held_by"], "steep");
    ASSERT_EQ(result["removed"].size(), 3U);
    EXPECT_EQ(result["removed"][1]["held_by"], "steep");
    EXPECT_EQ(result["added"].size(), 1U);
}

TEST_F(Tracking, AFolderOfScriptsIsOneShipThatKeepsLaterValues) {
    succeed("cat", {"--out", at("sources")});
    succeed("set", {"combo.max=3000"});
    editExported("scoremanager", kThirdStep, "");
    editExported("finishingscare", "500.0", "600.0");
    succeed("put", {"--from", at("sources")});
    EXPECT_EQ(get("combo.max"), "3000.0");
    EXPECT_EQ(get("combo.3.threshold"), "350.0");
    EXPECT_EQ(get("finishingscare"), "600.0");
    succeed("undo");
    EXPECT_EQ(get("combo.3.threshold"), "150.0");
    EXPECT_EQ(get("finishingscare"), "500.0");
    succeed("put", {"--from", at("sources")});
    EXPECT_EQ(get("finishingscare"), "600.0");
}

TEST_F(Tracking, AnEditThatIsTakenBackInItsFolderLeavesTheGame) {
    succeed("cat", {"--out", at("sources")});
    editExported("scoremanager", "2550.0", "2600.0");
    editExported("scoremanager", kThirdStep, "lives = 9\n");
    succeed("put", {"--from", at("sources")});
    editExported("scoremanager", "2600.0", "2550.0");
    succeed("put", {"--from", at("sources")});
    EXPECT_EQ(get("combo.max"), "2550.0");
    editExported("scoremanager", "lives = 9\n", kThirdStep);
    succeed("put", {"--from", at("sources")});
    EXPECT_TRUE(isOriginal());
}

TEST_F(Tracking, ADryRunWritesNothing) {
    markRecord(unpackGlobal("first"));
    succeed("set", {"combo.max=3000"});
    succeed("set", {"insane.cop=1"});
    succeed("undo");
    const Files files = snapshot(game);
    const Files history = snapshot(game / ".lupatch");
    for (const char* command : {"undo", "redo", "restore"})
        EXPECT_THAT(succeed(command, {"--dry-run"}).out, HasSubstr("Dry run"));
    EXPECT_THAT(runCli({"pack", at("first"), pathText(global()), "--dry-run"}).out, HasSubstr("Dry run"));
    EXPECT_TRUE(snapshot(game) == files && snapshot(game / ".lupatch") == history);
}

TEST_F(Tracking, AReadOnlyFileStopsADryRunWithAdviceThatFitsTheCommand) {
    succeed("set", {"combo.max=3000"});
    fs::permissions(global(), fs::perms::owner_read);
    EXPECT_THAT(refusal("set", {"combo.max=3100", "--dry-run"}), HasSubstr("--out"));
    EXPECT_THAT(refusal("undo", {"--dry-run"}), testing::AllOf(HasSubstr("read-only"), Not(HasSubstr("--out"))));
}

TEST_F(Tracking, ADryRunRefusesTheFoldersThatARealOneDoes) {
    for (const std::string& folder : {pathText(game / "x"), file("plain-file", "") + "/x"}) {
        EXPECT_EQ(refusal("set", {"combo.max=3000", "--out", folder, "--dry-run"}),
                  refusal("set", {"combo.max=3000", "--out", folder}));
    }
}

TEST_F(Tracking, UndoAndRedoBringBackHowAFileWasCompressed) {
    succeed("set", {"combo.max=3000", "--compress"});
    const Bytes compressed = readFile(global());
    succeed("set", {"grade.1.bronze=5"});
    const Bytes plain = readFile(global());
    ASSERT_LT(compressed.size(), plain.size());
    succeed("undo");
    EXPECT_TRUE(readFile(global()) == compressed);
    succeed("redo");
    EXPECT_TRUE(readFile(global()) == plain);
    succeed("undo");
    succeed("set", {"insane.cop=1"});
    EXPECT_THAT(refusal("redo"), HasSubstr("no ship to redo"));
}

TEST_F(Tracking, AModComesOffAScriptThatAnotherProgramHasChanged) {
    succeed("mod apply", {makeMod("m", {"combo.4.threshold=360"})});
    const std::string text = replaced(succeed("cat", {"scoremanager"}).out, kThirdStep, "");
    changeOutside([&](const fs::path& copy) {
        EXPECT_EQ(runCli({"put", pathText(copy), "scoremanager", file("theirs.lua", text)}).code, 0);
    });
    EXPECT_EQ(get("combo.3.threshold"), "360.0");
    succeed("mod remove", {"m"});
    EXPECT_EQ(get("combo.3.threshold"), "350.0");
}

TEST_F(Tracking, ARecordThatAnotherProgramChangedOutlastsOurShips) {
    succeed("set", {"combo.max=3000"});
    const Bytes marked = markRecord(unpackGlobal("first"));
    changeOutside([&](const fs::path& copy) { EXPECT_EQ(runCli({"pack", at("first"), pathText(copy)}).code, 0); });
    succeed("set", {"combo.max=original"});
    EXPECT_EQ(readFile(unpackGlobal("second")), marked);
}

TEST_F(Tracking, AnOriginalThatIsCopiedBackHasNoChanges) {
    succeed("mod apply", {makeMod("m", {"combo.max=3000"})});
    writeFile(global(), sampleGame().at("lu/global.lu"));
    EXPECT_THAT(succeed("mod list", {"--json"}).json(), IsEmpty());
    succeed("set", {"combo.2.extra=3"});
    EXPECT_EQ(get("combo.max"), "2550.0");
}

TEST_F(Tracking, AFileThatWasRemovedIsBroughtBackOnlyByForce) {
    succeed("set", {"finishingscare=9"});
    fs::remove(game / "lu" / "copbear.lu");
    succeed("set", {"finishingscare=10"});
    succeed("undo");
    EXPECT_THAT(refusal("undo"), HasSubstr("copbear"));
    succeed("undo", {"--force"});
    EXPECT_TRUE(isOriginal());
}

TEST_F(Tracking, UndoneShipsSurviveBeingTakenOverAndMoved) {
    EXPECT_EQ(runCli({"set", pathText(global()), "combo.max=3000"}).code, 0);
    succeed("set", {"insane.cop=1"});
    succeed("undo");
    succeed("undo");
    fs::rename(game / "lu", game / "moved");
    succeed("redo");
    succeed("redo");
    EXPECT_EQ(get("combo.max"), "3000.0");
    EXPECT_EQ(get("insane.cop"), "1.0");
}

}  // namespace lupatch::test
