// A history that release 0.2.0 stored opens whole. tests/data/release-0.2.0 says what its ships were.
#include "support/released_game.h"

namespace lupatch::test {

class UpgradeFrom02 : public ReleasedGame {
protected:
    UpgradeFrom02() { open(data / "game"); }

    std::string mod(const char* folder) const { return pathText(data / "mods" / folder); }

    void expectReleasedValues() const {
        expectValues({{"bear.chubby.health", "280"},
                      {"bear.curly.max_fear", "3000"},
                      {"bear.daisy.max_fear", "900"},
                      {"bear.newbie.max_fear", "3200"},
                      {"bear.newbie.health", "321"},
                      {"insane.cop", "2500.0"},
                      {"insane.army", "3333.0"},
                      {"insane.ninja", "2000.0"},
                      {"combo.max", "2550.0"},
                      {"text.my_line.en_us", "A new line"}});
        EXPECT_EQ(get("finishingscare", "armybear"), "800.0");
        EXPECT_EQ(get("finishingscare", "copbear"), "500.0");
    }

    const fs::path data = toPath(LUPATCH_SOURCE_DIR) / "tests" / "data" / "release-0.2.0";
};

TEST_F(UpgradeFrom02, ReadingShowsEverythingAndWritesNothing) {
    expectReleasedValues();
    EXPECT_THAT(listedMods(), ElementsAre("newbie", "cops 1", "scary 2", "spare 1 off", "rival 1"));
    Json rival = succeed("mod list", {"--json"}).json().at(4);
    EXPECT_EQ(rival["overridden"], 1);
    EXPECT_EQ(rival["conflicts"][0]["winner"], "scary");

    Json ships = succeed("history", {"--json"}).json();
    ASSERT_EQ(ships.size(), 7U);
    EXPECT_EQ(ships[1]["changes"][0]["old_text"], "150");
    EXPECT_EQ(ships[1]["changes"][0]["text"], "321");
    EXPECT_EQ(ships[6]["files"], Json::array({"copbear.lu"}));
    for (const char* command : {"undo", "redo", "restore"}) succeed(command, {"--dry-run"});
    EXPECT_TRUE(hasReleasedBytes() && hasReleasedHistory());
}

TEST_F(UpgradeFrom02, EveryShipIsUndoneAndRedoneToItsBytes) {
    travelThroughHistory();
    expectReleasedValues();
}

TEST_F(UpgradeFrom02, AFurtherShipIsUndoneAndSoAreAllUnderIt) {
    shipAndUndoAll("bear.daisy.health", "91");
}

TEST_F(UpgradeFrom02, AnUndoneShipLeavesLayersThatStillWork) {
    for (int ship = 7; ship > 4; --ship) succeed("undo");
    EXPECT_THAT(listedMods(), ElementsAre("newbie", "cops 1", "scary 1", "spare 1 off", "rival 1"));
    succeed("mod enable", {"spare"});
    expectValues({{"insane.ninja", "1.0"},
                  {"bear.chubby.health", "270"},
                  {"bear.newbie.health", "321"},
                  {"combo.max", "3000.0"},
                  {"finishingscare", "750.0"}});
}

TEST_F(UpgradeFrom02, SwitchingAModAndBackGivesTheSameBytes) {
    const std::map<std::string, std::pair<std::string, std::string>> valueWithout = {
        {"cops", {"bear.newbie.max_fear", "1600"}},
        {"scary", {"bear.chubby.health", "500"}},
        {"rival", {"insane.cop", "2000.0"}},
        {"newbie", {"bear.curly.max_fear", "3000"}}};
    for (const auto& [name, value] : valueWithout) {
        succeed("mod disable", {name});
        EXPECT_EQ(get(value.first), value.second) << name;
        EXPECT_EQ(run("get", {"bear.newbie.health"}).code != 0, name == "newbie");
        succeed("mod enable", {name});
        EXPECT_TRUE(hasReleasedBytes()) << name;
    }
    succeed("mod enable", {"spare"});
    EXPECT_EQ(get("insane.ninja"), "1.0");
    succeed("mod disable", {"spare"});
    EXPECT_TRUE(hasReleasedBytes());
}

TEST_F(UpgradeFrom02, AnUpdateKeepsItsPlaceAndTheSettledConflict) {
    succeed("mod apply", {mod("scary-1")});
    EXPECT_THAT(listedMods(), ElementsAre("newbie", "cops 1", "scary 1", "spare 1 off", "rival 1"));
    expectValues({{"bear.chubby.health", "270"}, {"insane.army", "3000.0"}, {"combo.max", "3000.0"}});
}

TEST_F(UpgradeFrom02, TheOwnEditOfAnAddedRowOutlivesItsModsRemoval) {
    succeed("mod remove", {"newbie"});
    refusal("get", {"bear.newbie.health"});
    succeed("mod apply", {mod("newbie")});
    // The mod now lies above the one with the pattern, which no longer reaches its bear.
    expectValues({{"bear.newbie.health", "321"}, {"bear.newbie.max_fear", "1600"}});
}

TEST_F(UpgradeFrom02, TheModsComeOffAndLeaveTheOwnString) {
    for (const char* name : {"scary", "newbie", "spare", "rival", "cops"}) succeed("mod remove", {name});
    const Json changed = succeed("list", {"--changed", "--json"}).json();
    ASSERT_EQ(changed.size(), 1U);
    EXPECT_EQ(get("text.my_line.en_us"), "A new line");
    succeed("restore");
    EXPECT_TRUE(hasOriginalBytes());
}

}  // namespace lupatch::test
