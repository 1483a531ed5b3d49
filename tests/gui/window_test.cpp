#ifndef _WIN32

#include "gui/window.h"

namespace lupatch::test {

TEST_F(Window, SearchEditUntickOneCopyAndShip) {
    launch();
    typeInto("finishingscare", "750", {"Return"});
    keys({"ctrl+s", "Down", "space", "Return"});
    ASSERT_TRUE(eventually([&] { return run("history", {"--json"}).json().size() == 1; }));
    EXPECT_EQ(get("finishingscare", "alienbear"), "500.0");
    EXPECT_EQ(get("finishingscare", "agentbear"), "750.0");
    EXPECT_EQ(succeed("list", {"--changed", "--json"}).json().size(), 11U);
}

TEST_F(Window, ATypedNumberSurvivesTabAClickAndShip) {
    launch();
    typeInto("insane.cop", "0.52", {"Tab"});
    expectPending(1);
    typeInto("insane.ninja", "0.0001");
    xdotool({"mousemove", "980", "36", "click", "1"});
    expectPending(2);
    typeInto("combo.3.multiplier", "7.5", {"Return"});
    keys({"ctrl+s", "Escape"});
    typeInto("insane.normal", "old*2");
    keys({"ctrl+s", "Return"});
    expectValue("insane.cop", "0.52");
    expectValue("insane.ninja", "0.0001");
    expectValue("insane.normal", "2000.0");
    expectValue("combo.3.multiplier", "5");
    expectPending(0);
    EXPECT_EQ(quit(), 0);
}

TEST_F(Window, MassEditIsOneStepOfUndo) {
    launch();
    typeInto("insane.*", "", {"Return"});
    keys({"ctrl+a", "ctrl+m"});
    xdotool({"type", "old+1"});
    keys({"Return"});
    expectPending(12);
    keys({"ctrl+z"});
    expectPending(0);
    keys({"ctrl+y", "ctrl+s", "Return"});
    expectValue("insane.unibear", "25001.0");
}

TEST_F(Window, CancelCancelsQuittingAndEditsSurviveACrash) {
    const fs::path moved = root / toPath("Мишка é 熊/my game");
    makeFolders(moved.parent_path());
    fs::rename(std::exchange(game, moved), moved);
    launch();
    typeInto("combo.max", "3000");
    keys({"ctrl+q", "Escape"});
    typeInto("insane.cop", "1", {"Return"});
    expectPending(2);
    expectInDraft("insane.cop");
    crash();
    EXPECT_EQ(Json::parse(readTextFile(root / "config" / "lupatch" / "settings.json"))["recent_games"][0],
              pathText(game));
    launch(2);
    keys({"ctrl+s", "Return"});
    expectValue("combo.max", "3000.0");
}

TEST_F(Window, AFailedShipKeepsTheEditsAndAnotherProgramsChangeIsNoticed) {
    fs::permissions(game / "lu" / "global.lu", fs::perms::owner_read);
    launch();
    typeInto("combo.max", "3000", {"Return"});
    keys({"ctrl+s", "Return", "Return"});
    typeInto("insane.cop", "1", {"Return"});
    expectPending(2);
    EXPECT_TRUE(snapshot(game) == sampleGame());
    succeed("set", {"insane.cop=1"});
    expectPending(1);
}

TEST_F(Window, AppliesAModAndImportsASheet) {
    succeed("set", {"insane.cop=7"});
    succeed("mod make", {at("m.lumod")});
    succeed("restore");
    launch();
    keys({"ctrl+l"});
    xdotool({"type", at("m.lumod")});
    keys({"Return", "Return"});
    expectValue("insane.cop", "7.0");
    keys({"ctrl+i"});
    xdotool({"type", file("in.csv", "name;value\ninsane.ninja;1,5")});
    keys({"Return", "Return", "ctrl+s", "Return"});
    expectValue("insane.ninja", "1.5");
}

TEST_F(Window, TakesAScriptSavedByAnotherEditor) {
    setVariable("LUPATCH_EDITOR", file("edit.sh", "#!/bin/sh\nsed -i s/2550/2600/ \"$1\"\n"));
    fs::permissions(root / "edit.sh", fs::perms::owner_all);
    launch();
    typeInto("combo.2.extra", "9", {"ctrl+d"});
    expectInDraft("2600.0");
    crash();
    launch(2);
    keys({"ctrl+s", "Return"});
    expectValue("combo.max", "2600.0");
    expectValue("combo.2.extra", "9.0");
}

TEST_F(Window, ReadingTheGameAgainKeepsUndoAndEscapeClosesAMenu) {
    launch();
    typeInto("insane.cop", "1", {"Return"});
    typeInto("insane.ninja", "2", {"Return", "ctrl+r", "ctrl+z"});
    expectPending(1);
    xdotool({"mousemove", "20", "10", "click", "1"});
    keys({"Escape", "F1", "Down", "Escape"});
    type("3");
    keys({"Return"});
    expectPending(2);
}

TEST_F(Window, AModIsDroppedOnIt) {
    launch();
    drop(modWith("dropped", {{"values.txt", "insane.cop = 7"}}), 600, 300);
    keys({"Return"});
    expectValue("insane.cop", "7.0");
}

class LargeWindow : public Window {
protected:
    LargeWindow() { screenSize = "3840x2160x24"; }
};

TEST_F(LargeWindow, DrawsAScreenFullOfCode) {
    std::string source;
    for (int line = 0; line < 200; ++line) source += fmt::format("x{} = {} -- {}\n", line, line, std::string(400, 'm'));
    game = root / "wide";
    putFiles(game, {{"wide.lua", toBytes(source)}});
    file("config/lupatch/settings.json",
         R"({"format": "lupatch-settings", "version": 1, "width": 3840, "height": 2160})");
    launch();
    typeInto("wide.x0", "", {"Escape", "ctrl+b"});
    type("7");
    expectPending(1);
}

TEST_F(Window, WithoutADisplayItPointsToTheCommandLine) {
    setVariable("DISPLAY", "");
    EXPECT_EQ(exitCodeOf(startProcess({LUPATCH_GUI_PROGRAM}, at("said"))), 1);
    EXPECT_THAT(readTextFile(root / "said"), HasSubstr("lupatch --help"));
}

}  // namespace lupatch::test

#endif
