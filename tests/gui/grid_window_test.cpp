#ifndef _WIN32

#include "gui/window.h"

namespace lupatch::test {

class GridWindow : public Window {
protected:
    /// Leaves the cursor on that cell, in its table.
    void goTo(const std::string& cell) const { typeInto(cell, "", {"Escape"}); }
};

TEST_F(GridWindow, CellsOfEveryTypeAreEditedByTheirNames) {
    launch();
    typeInto("bear.marble.health", "+50%", {"Return"});
    typeInto("army health", "601", {"Return"});
    typeInto("bear.shade.weapon", "revolver", {"Tab"});
    typeInto("bear.daisy.class", "mar", {"Down", "Return"});
    goTo("bear.daisy.boss");
    keys({"space"});
    typeInto("text.score_insane_cop.en_us", "Cop cracked", {"ctrl+s", "Return"});
    expectValue("bear.marble.health", "300");
    expectValue("bear.buckle.health", "601");
    expectValue("bear.shade.weapon", "revolver");
    expectValue("bear.daisy.class", "SMART");
    expectValue("bear.daisy.boss", "true");
    expectValue("text.score_insane_cop.en_us", "Cop cracked");
}

TEST_F(GridWindow, RowsAreDuplicatedFilledAndRemoved) {
    launch();
    goTo("bear.curly.health");
    keys({"ctrl+n"});
    type("bruno");
    keys({"Return"});
    typeInto("bear.bruno.health", "401", {"Return"});
    goTo("bear.chubby.health");
    keys({"ctrl+g"});
    type("ep1_cha1\t502");
    keys({"Return"});
    goTo("combo.8.threshold");
    keys({"ctrl+Delete", "Return", "ctrl+s", "Return"});
    expectValue("bear.bruno.health", "401");
    expectValue("bear.chubby.ep1_cha1.health", "502");
    EXPECT_NE(run("get", {"combo.8.threshold"}).code, 0);
}

TEST_F(GridWindow, TypingFillsABlankCellAndAnInheritedOne) {
    launch();
    typeInto("bear.chubby.melee", "120", {"Return"});
    typeInto("bear.marble.ep1_cha1.max_fear", "777", {"Return"});
    typeInto("bear.daisy.guns", "1", {"Return", "ctrl+z", "ctrl+s", "Return"});
    expectValue("bear.chubby.melee", "120");
    EXPECT_EQ(get("bear.marble.ep1_cha1.max_fear"), "777");
    EXPECT_NE(get("bear.marble.max_fear"), "777");
    EXPECT_NE(run("get", {"bear.daisy.guns"}).out, "1\n");
}

TEST_F(GridWindow, FilterTheCopsAndRaiseAColumnByHalf) {
    launch();
    goTo("bear.chubby.faction");
    keys({"ctrl+k"});
    type("cop");
    keys({"Return", "Home", "ctrl+space"});
    type("+50%");
    keys({"Return"});
    expectPending(4);
    keys({"ctrl+s", "Return"});
    expectValue("bear.curly.health", "203");
    expectValue("bear.marble.ep1_cha1.health", "600");
    EXPECT_EQ(get("bear.chubby.health"), "135");
}

TEST_F(GridWindow, ABlockOfCellsIsCopiedPastedAndTypedOverAsOneStep) {
    launch();
    goTo("grade.ep1_story.bronze");
    keys({"shift+Right", "shift+Down", "ctrl+c"});
    goTo("hat.party_hat.melee");
    keys({"ctrl+v"});
    expectPending(4);
    keys({"ctrl+a"});
    type("7");
    keys({"Return"});
    expectPending(12);
    keys({"ctrl+z", "ctrl+s", "Return"});
    expectValue("hat.party_hat.melee", "100000");
    expectValue("hat.helmet.guns", "500000");
    EXPECT_EQ(get("hat.crown.guns"), "125");
}

TEST_F(GridWindow, EnterTabAndTheArrowsMoveOnAsInASpreadsheet) {
    launch();
    goTo("hat.party_hat.health");
    type("301");
    keys({"Return"});
    type("302");
    keys({"Tab"});
    type("3");
    keys({"Down", "End"});
    type("4");
    keys({"Left", "ctrl+Home", "Return", "Return"});
    type("405");
    keys({"ctrl+s", "Return"});
    expectValue("hat.party_hat.health", "301");
    expectValue("hat.helmet.health", "302");
    expectValue("hat.helmet.start_health", "3");
    expectValue("hat.crown.guns", "4");
    expectValue("hat.crown.health", "405");
}

TEST_F(GridWindow, AHatIsRenamedFromItsRow) {
    launch();
    goTo("hat.crown.health");
    keys({"ctrl+j"});
    type("Hat: \"Tiara\"");
    keys({"ctrl+Return"});
    type("of doom");
    keys({"Return", "ctrl+s", "Return"});
    expectValue("text.crown.en_us", "Hat: \"Tiara\"\nof doom");
    EXPECT_EQ(get("text.crown.de_de"), "Hut: Krone");
}

TEST_F(GridWindow, TheMouseSelectsRangesAndFurtherBlocks) {
    launch();
    goTo("grade.ep1_story.bronze");
    keys({"ctrl+Home"});
    // These are the middles of the first two rows, in the first and the third column.
    xdotool({"mousemove", "350", "135", "sleep", "0.3", "mousedown", "1", "mousemove", "352", "156", "mouseup", "1"});
    xdotool({"keydown", "ctrl", "mousemove", "520", "156", "click", "1", "keyup", "ctrl"});
    type("+10%");
    keys({"Return"});
    expectPending(3);
    keys({"ctrl+s", "Return"});
    expectValue("grade.ep1_story.bronze", "110000");
    expectValue("grade.ep1_cha1.bronze", "385000");
    expectValue("grade.ep1_cha1.gold", "825000");
}

}  // namespace lupatch::test

#endif
