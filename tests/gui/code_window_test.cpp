#ifndef _WIN32

#include "gui/window.h"

namespace lupatch::test {

class CodeWindow : public Window {
protected:
    /// Leaves the keyboard in the code, with that value selected.
    void showInCode(const std::string& name) const { typeInto(name, "", {"Escape", "ctrl+b"}); }
};

TEST_F(CodeWindow, AComboStepIsAddedInCodeAndShipsWithANumber) {
    launch();
    typeInto("combo.max", "3000", {"Return"});
    showInCode("combo.3.threshold");
    keys({"End", "Return"});
    xdotool({"type", "engine.HazingScoreMgr_AddCombo(7, 250.0, 9)"});
    expectPending(2);
    keys({"ctrl+s", "Return"});
    expectValue("combo.4.threshold", "250.0");
    EXPECT_EQ(get("combo.4.multiplier"), "7");
    EXPECT_EQ(get("combo.9.threshold"), "2050.0");
    EXPECT_EQ(get("combo.max"), "3000.0");
}

TEST_F(CodeWindow, ALineIsCopiedAndTheSameKeysUndoCodeAndNumbers) {
    launch();
    typeInto("combo.max", "3000", {"Return"});
    showInCode("combo.max");
    keys({"ctrl+j", "2", "Return", "shift+Down", "ctrl+c", "Left", "ctrl+v"});
    expectPending(2);
    keys({"ctrl+z"});
    expectPending(1);
    keys({"ctrl+z"});
    expectPending(0);
    keys({"ctrl+y", "ctrl+y", "ctrl+s", "Return"});
    expectValue("combo.3.threshold", "50.0");
    EXPECT_EQ(get("combo.max"), "3000.0");
}

TEST_F(CodeWindow, CodeThatDoesNotCompileSurvivesAKillAndQuitting) {
    launch();
    showInCode("combo.max");
    keys({"End", "Return"});
    type("if ready then -- mine");
    expectInDraft("-- mine");
    crash();
    launch();
    keys({"ctrl+q", "alt+k"});
    EXPECT_EQ(quit(), 0);
    launch();
    keys({"ctrl+s", "ctrl+End", "Return"});
    type("end");
    keys({"ctrl+s", "Return"});
    EXPECT_TRUE(eventually(
        [&] { return run("cat", {"scoremanager"}).out.find("if ready then -- mine") != std::string::npos; }));
}

TEST_F(CodeWindow, ANameIsCompletedAndASlipIsFixed) {
    launch();
    showInCode("combo.max");
    keys({"End", "Return"});
    type("engine.HazingScoreMgr_AddCombp(200, 4000.0, 9)");
    expectPending(1);
    keys({"ctrl+period", "End", "Return"});
    type("engine.addcomb\t(300, 5000.0, 9)");
    keys({"ctrl+s", "Return"});
    expectValue("combo.10.threshold", "5000.0");
    EXPECT_EQ(get("combo.9.threshold"), "4000.0");
}

TEST_F(CodeWindow, AllScriptsAreSearchedAndWordsReplaced) {
    launch();
    keys({"ctrl+2", "ctrl+shift+f"});
    answer("SetMaxComboScore");
    xdotool({"sleep", "1"});
    keys({"ctrl+f"});
    type("2550\t2600");
    keys({"alt+e", "ctrl+s", "Return"});
    expectValue("combo.max", "2600.0");
}

}  // namespace lupatch::test

#endif
