#ifndef _WIN32

#include "gui/window.h"

namespace lupatch::test {

using ShipWindow = Window;

TEST_F(ShipWindow, AnUntickedTableStaysPending) {
    launch();
    typeInto("insane.cop", "7", {"Return"});
    typeInto("bear.marble.health", "300", {"Return"});
    keys({"ctrl+s", "Home", "space", "Return"});
    expectValue("bear.marble.health", "300");
    expectPending(1);
    EXPECT_THAT(succeed("list", {"--changed", "--csv"}).out, Not(HasSubstr("insane.cop")));
    keys({"ctrl+s", "Return"});
    expectValue("insane.cop", "7.0");
}

TEST_F(ShipWindow, ShipsToAnotherFolderByKeyboard) {
    launch();
    typeInto("combo.max", "3000", {"Return", "ctrl+s", "alt+t"});
    xdotool({"type", at("out")});
    keys({"Return"});
    EXPECT_TRUE(eventually([&] { return runCli({"get", at("out"), "combo.max"}).out == "3000.0\n"; }));
    EXPECT_TRUE(snapshot(game) == sampleGame());
}

TEST_F(ShipWindow, TheHistoryUndoesRedoesAndRestores) {
    succeed("set", {"insane.cop=7"});
    succeed("set", {"combo.max=3000"});
    launch();
    keys({"ctrl+4", "alt+u", "Return"});
    expectValue("combo.max", "2550.0");
    keys({"alt+r", "Return"});
    expectValue("combo.max", "3000.0");
    keys({"alt+o", "Return"});
    expectValue("combo.max", "2550.0");
    EXPECT_EQ(quit(), 0);
    EXPECT_TRUE(snapshot(game) == sampleGame());
    EXPECT_EQ(succeed("history", {"--json"}).json().back()["changes"].size(), 2U);
}

}  // namespace lupatch::test

#endif
