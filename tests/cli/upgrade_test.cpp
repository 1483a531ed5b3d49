// What release 0.1.0 stored opens whole. tests/data/release-0.1.0 says how its files were made.
#include "app/session.h"
#include "base/encoding.h"
#include "store/journal.h"
#include "support/faulty_disk.h"
#include "support/sandbox.h"

namespace lupatch::test {

class Upgrade : public Sandbox {
protected:
    Upgrade() { startOver("game"); }

    void startOver(const std::string& folder) {
        game = root / folder;
        putFiles(game, oldFiles);
        putFiles(game / ".lupatch", oldHistory);
    }

    /// Undoes each old ship, and compares its files with the digests that the old release noted.
    void undoOldShips() const {
        const Json ships = Json::parse(asText(oldHistory.at("history.json")))["ships"];
        ASSERT_EQ(ships.size(), 6U);
        for (auto ship = ships.rbegin(); ship != ships.rend(); ++ship) {
            // The first mod's ship wrote a file that another program has replaced since.
            succeed("undo", {"--force"});
            for (const Json& written : (*ship)["files"])
                EXPECT_EQ(digestOfFile(game / written["file"].get<std::string>()), written["before"]) << written;
        }
        EXPECT_THAT(refusal("undo"), HasSubstr("no ship to undo"));
    }

    const fs::path data = toPath(LUPATCH_SOURCE_DIR) / "tests" / "data" / "release-0.1.0";
    const Files oldFiles = snapshot(data / "game");
    const Files oldHistory = snapshot(data / "game" / ".lupatch");
};

TEST_F(Upgrade, ReadingShowsEverythingAndWritesNothing) {
    EXPECT_EQ(succeed("history", {"--json"}).json().size(), 6U);
    EXPECT_THAT(succeed("history").out, HasSubstr("Another program's version of ep1story.lu"));
    const Json mods = succeed("mod list", {"--json"}).json();
    ASSERT_EQ(mods.size(), 2U);
    EXPECT_EQ(mods[0]["values"], 3);
    EXPECT_EQ(mods[0]["overridden"], 1);
    EXPECT_THAT(succeed("list", {"--changed"}).out, Not(HasSubstr("combo.9")));
    EXPECT_THAT(succeed("set", {"--from", pathText(data / "sheet.csv")}).out, HasSubstr("Nothing to change"));
    for (const char* command : {"undo", "restore"}) succeed(command, {"--dry-run", "--force"});
    EXPECT_TRUE(snapshot(game) == oldFiles && snapshot(game / ".lupatch") == oldHistory);
}

TEST_F(Upgrade, EveryOldShipIsUndoneAndRedoneToItsBytes) {
    undoOldShips();
    for (int ship = 0; ship < 6; ++ship) succeed("redo", {"--force"});
    EXPECT_TRUE(snapshot(game) == oldFiles);
}

TEST_F(Upgrade, OldModsComeOffInEitherOrderAndLeaveAllElse) {
    std::vector<Files> results;
    for (const std::string removedFirst : {"first", "second"}) {
        startOver(removedFirst);
        const bool isFirst = removedFirst == "first";
        succeed("mod remove", {removedFirst});
        EXPECT_EQ(get("finishingscare"), isFirst ? "900.0" : "750.0");
        succeed("mod remove", {isFirst ? "second" : "first"});
        const std::map<std::string, std::string> expected = {{"finishingscare", "500.0"},
                                                             {"combo.2.threshold", "25.0"},
                                                             {"combo.4.threshold", "150.0"},
                                                             {"combo.5.threshold", "350.0"},
                                                             {"combo.max", "3000.0"},
                                                             {"rules.ep1_story.objective.1", "11000.0"},
                                                             {"rules.ep1_story.objective.2", "10000.0"},
                                                             {"rules.ep1_story.gate_opened", "1234.0"}};
        for (const auto& [name, text] : expected) EXPECT_EQ(get(name), text) << name;
        EXPECT_THAT(asText(readFile(game / "copbear.lu")), HasSubstr("PACKED"));
        results.push_back(snapshot(game));
    }
    EXPECT_TRUE(results[0] == results[1]);
}

TEST_F(Upgrade, AnOldModAndAnOldUnpackedFolderStillApply) {
    succeed("restore", {"--force"});
    succeed("mod apply", {pathText(data / "first.lumod")});
    EXPECT_EQ(runCli({"pack", pathText(data / "unpacked"), pathText(game / "copbear.lu")}).code, 0);
    EXPECT_EQ(get("finishingscare"), "750.0");
    EXPECT_THAT(asText(readFile(game / "copbear.lu")), HasSubstr("PACKED"));
}

TEST_F(Upgrade, AKillAtAnyPointOfTheFirstWriteLosesNothing) {
    setVariable("LUPATCH_THREADS", "1");
    const Catalog catalog = Catalog::builtIn();
    int operation = 0;
    for (bool struck = true; struck && !HasFailure(); ++operation) {
        SCOPED_TRACE(operation);
        startOver(std::to_string(operation));
        FaultyDisk disk(FaultyDisk::Fault::Kill, operation);
        try {
            Writer writer(Scope::of(game), {}, disk);
            const auto workspace = std::make_shared<const Workspace>(writer.view(), catalog, Feedback());
            Edits edits;
            assign(workspace->game(), {Assignment::parse("combo.max=4000")}, {}, edits);
            Plan plan = planShip(workspace, edits.layer(), "set");
            deliver(plan, {}, {}, &writer);
        } catch (const Stopped&) {
            // The next writer recovers.
        }
        struck = disk.struck();
        { const Writer recovering(Scope::of(game), {}); }
        const bool happened = snapshot(game) != oldFiles;
        const Files versions = snapshot(game / ".lupatch");
        for (const auto& [name, bytes] : oldHistory) {
            if (name == "history.json" && happened) continue;
            EXPECT_TRUE(versions.contains(name) && versions.at(name) == bytes) << name;
        }
        if (!happened) continue;
        EXPECT_EQ(HistoryView(Scope::of(game)).history().ships.size(), 7U);
        succeed("undo");
        EXPECT_TRUE(snapshot(game) == oldFiles);
        if (!struck) undoOldShips();
    }
    EXPECT_GT(operation, 30);
}

TEST_F(Upgrade, AnOldDraftKeepsItsScriptAndItsNumbers) {
    const GamePointer loaded = load();
    const Script& script = *findScript(*loaded, "finishingscare")[0].copies[0].script;
    const Bytes payload = samples::compileLikeRetail(succeed("cat", {"finishingscare"}).out + "lives = 9\n");
    const Json draft = {
        {"format", "lupatch-draft"},
        {"version", 1},
        {"game", pathText(game)},
        {"values", {{{"name", "combo.max"}, {"file", "global.lu"}, {"base", "3000.0"}, {"value", "3100.0"}}}},
        {"scripts",
         {{{"name", script.name},
           {"file", "copbear.lu"},
           {"base", script.digest},
           {"bytes", toUtf8(payload, Encoding::Windows1252)}}}}};
    writeScratchFile(configFolder().value() / "drafts" / (digestOf(asBytes(pathText(game))) + ".json"),
                     asBytes(draft.dump()));

    std::vector<std::string> notes;
    const Session session(openWorkspace(), loadDraft(Scope::of(game)), notes);
    EXPECT_THAT(notes, IsEmpty());
    Plan plan = planShip(session.workspace(), session.pending(), "set");
    deliver(plan, {});
    EXPECT_EQ(get("combo.max"), "3100.0");
    EXPECT_THAT(succeed("cat", {"finishingscare"}).out, HasSubstr("lives = 9"));
}

}  // namespace lupatch::test
