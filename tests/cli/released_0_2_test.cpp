// All that release 0.2.0 stored for the two games of retail shape, which are part of the reference data.
#include "platform/program.h"
#include "support/released_game.h"
#include "support/stand_in.h"

namespace lupatch::test {

class Released02 : public ReleasedGame {
protected:
    void SetUp() override { SKIP_WITHOUT_REFERENCE_DATA(); }

    static fs::path stored(const char* name) { return releasedReferenceData() / name; }
    static fs::path untouched(const std::string& name) { return referenceData() / "games" / name; }

    /// The stored games hold only some of the containers, so only those are compared.
    void expectFilesOf(const fs::path& folder, const std::vector<std::string>& names) const {
        for (const std::string& name : names)
            EXPECT_TRUE(readFile(game / "lu" / name) == readFile(folder / "lu" / name)) << name;
    }

    void expectOverhaul() const {
        expectValues({{"bear.curly.weapon", "uzi01"},
                      {"bear.curly.health", "222"},
                      {"bear.curly.ep1_cha4.health", "444"},
                      {"finishingscare", "750.0"},
                      {"hat.adept_naughty.melee", "175"},
                      {"combo.5.threshold", "575.0"},
                      {"text.77abf47f.en_us", "Cop cracked"},
                      {"text.11339da2.en_us", "A new line"}});
        EXPECT_THAT(succeed("cat", {"beartraptrigger"}).out, HasSubstr("if IsHero("));
    }
};

TEST_F(Released02, ReadingTheFirstGameShowsEverythingAndWritesNothing) {
    open(stored("nb1"));
    expectOverhaul();
    expectValues({{"insane.cop", "2500.0"}, {"insane.army", "2222.0"}, {"bear.tumkins.max_fear", "4500"}});
    EXPECT_EQ(succeed("list", {"--changed", "--json"}).json().size(), 27U) << "one for each copy";
    EXPECT_EQ(succeed("history", {"--json"}).json().size(), 4U);
    EXPECT_THAT(listedMods(), ElementsAre("overhaul 1.0", "tough 2", "spare off", "rival"));
    Json mods = succeed("mod list", {"--json"}).json();
    EXPECT_EQ(mods[0]["description"], "Code, cells and text");
    EXPECT_EQ(mods[0]["scripts"], Json::array({"beartraptrigger", "scoremanager"}));
    EXPECT_EQ(mods[1]["values"], 12);
    EXPECT_EQ(mods[3]["overridden"], 1);
    EXPECT_EQ(mods[3]["conflicts"][0]["winner"], "overhaul");
    EXPECT_TRUE(hasReleasedBytes() && hasReleasedHistory());
}

TEST_F(Released02, ReadingTheSequelShowsEverythingAndWritesNothing) {
    open(stored("pip"));
    expectValues(
        {{"weapon.machete.price", "100"}, {"weapon.machete.hidden", "true"}, {"text.ac32dc3b.en_us", "Chopper"}});
    EXPECT_THAT(succeed("cat", {"surprisecrate"}).out, HasSubstr("Heal(pSourceObj, 25)"));
    EXPECT_EQ(succeed("list", {"--changed", "--json"}).json().size(), 4U);
    EXPECT_EQ(succeed("history", {"--json"}).json().size(), 2U);
    EXPECT_THAT(listedMods(), ElementsAre("crate"));
    EXPECT_TRUE(hasReleasedBytes() && hasReleasedHistory());
}

TEST_F(Released02, EveryShipIsUndoneAndRedoneToItsBytes) {
    for (const char* name : {"nb1", "pip"}) {
        open(stored(name));
        travelThroughHistory();
    }
}

TEST_F(Released02, AFurtherShipIsUndoneAndSoAreAllUnderIt) {
    open(stored("nb1"));
    shipAndUndoAll("bear.chubby.health", "136");
    open(stored("pip"));
    shipAndUndoAll("weapon.machete.price", "101");
}

TEST_F(Released02, TheFirstGamesModsSwitchAndComeOff) {
    open(stored("nb1"));
    for (const char* name : {"overhaul", "tough", "rival"}) {
        succeed("mod disable", {name});
        EXPECT_FALSE(hasReleasedBytes()) << name;
        succeed("mod enable", {name});
        EXPECT_TRUE(hasReleasedBytes()) << name;
    }
    succeed("mod enable", {"spare"});
    EXPECT_EQ(get("insane.ninja"), "1.0");
    succeed("mod remove", {"overhaul"});
    EXPECT_THAT(get("bear.curly.health"), Not(testing::AnyOf("180", "222"))) << "the conflict's loser should win now";
    for (const char* name : {"rival", "spare", "tough"}) succeed("mod remove", {name});
    EXPECT_EQ(get("insane.army"), "2222.0");
    succeed("set", {"insane.army=original"});
    EXPECT_TRUE(hasOriginalBytes());
}

TEST_F(Released02, TheSequelsModSwitchesAndComesOff) {
    open(stored("pip"));
    succeed("mod disable", {"crate"});
    expectFilesOf(untouched("pip-full"), {"levelcommon.lu"});
    succeed("mod enable", {"crate"});
    EXPECT_TRUE(hasReleasedBytes());
    succeed("mod remove", {"crate"});
    expectFilesOf(untouched("pip-full"), {"levelcommon.lu"});
    EXPECT_EQ(get("text.ac32dc3b.en_us"), "Chopper");
}

TEST_F(Released02, ModsApplyAsFilesAndAsSource) {
    for (const char* form : {"overhaul.lumod", "overhaul"}) {
        SCOPED_TRACE(form);
        open(untouched("nb1-full"));
        succeed("mod apply", {pathText(stored(form)), pathText(stored("tough"))});
        // The stored game has further changes in the island, so that file cannot be compared.
        expectValues({{"bear.curly.weapon", "uzi01"}, {"bear.curly.health", "222"}, {"bear.curly.max_fear", "3500"}});
        expectFilesOf(stored("nb1"), {"global.lu", "global.en_us.lu", "beartrap.lu", "copbear.lu", "naughtybear.lu",
                                      "ep1challenge4.lu"});
    }
    open(untouched("pip-full"));
    succeed("mod apply", {pathText(stored("crate.lumod"))});
    expectFilesOf(stored("pip"), {"levelcommon.lu"});
}

TEST_F(Released02, AnInstalledModAppliedAgainChangesNoFile) {
    open(stored("nb1"));
    succeed("mod apply", {pathText(stored("overhaul.lumod")), pathText(stored("tough"))});
    EXPECT_TRUE(hasReleasedBytes());
    open(stored("pip"));
    succeed("mod apply", {pathText(stored("crate.lumod"))});
    EXPECT_TRUE(hasReleasedBytes());
}

TEST_F(Released02, ASheetSetsTheCellsThatDiffer) {
    open(stored("nb1"));
    succeed("set", {"--from", pathText(stored("hats.csv"))});
    EXPECT_TRUE(hasReleasedBytes());
    succeed("set", {"hat.adept_naughty.melee=1", "hat.mayor_naughty.guns=2"});
    succeed("set", {"--from", pathText(stored("hats.csv"))});
    expectValues({{"hat.adept_naughty.melee", "175"}, {"hat.mayor_naughty.guns", "110"}});
}

TEST_F(Released02, WrittenScriptsShipTheirEditAndKeepWhatWasSetSince) {
    open(stored("nb1"));
    putFiles(root / "written", snapshot(stored("written")));
    succeed("put", {"--from", at("written")});
    EXPECT_EQ(get("hat.epic_naughty.health"), "401");
    expectOverhaul();
}

TEST_F(Released02, AKeptFitIsUsed) {
    open(stored("nb1"));
    const auto scored = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.end(), {"insane.cop x2", "--json"});
        return succeed("score", arguments).json()["total"];
    };
    const Json byHand = scored({"--gain", "0.2"});
    ASSERT_NE(scored({}), byHand);
    adoptReleasedConfiguration("scoring", game);
    EXPECT_EQ(scored({}), byHand);
}

TEST_F(Released02, TheRememberedProgramStartsTheGame) {
    open(stored("nb1"));
    putFiles(game, {{"default.xex", toBytes(std::string_view("XEX2"))}});
    const fs::path emulator = putStandIn(root / "emulator" / "xenia");
    adoptReleasedConfiguration("launch", game, {{"program", pathText(emulator)}});
    succeed("launch");
    EXPECT_EQ(lastStartOf(emulator).back(), argumentFor(game / "default.xex"));
}

TEST_F(Released02, EveryCellHasItsNameAndItsValue) {
    std::map<std::pair<std::string, std::string>, std::vector<Json>> tables;
    const std::string lines = readTextFile(stored("cells.jsonl"));
    for (const std::string_view line : split(trim(lines), '\n')) {
        const Json row = Json::parse(line);
        tables[{row["game"].get<std::string>(), row["table"].get<std::string>()}].push_back(row);
    }
    ASSERT_EQ(tables.size(), 18U);
    for (const auto& [table, rows] : tables) {
        game = untouched(table.first);
        std::map<std::string, Json> shown;
        for (const Json& row : succeed("table", {table.second, "--json"}).json())
            shown[row["row"].get<std::string>()] = row["cells"];
        for (const Json& row : rows) {
            for (const auto& [column, value] : row["cells"].items())
                EXPECT_EQ(shown[row["row"].get<std::string>()][column], value)
                    << table.second << "." << row["row"] << "." << column;
        }
    }
}

}  // namespace lupatch::test
