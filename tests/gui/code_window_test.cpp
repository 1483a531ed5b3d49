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

}  // namespace lupatch::test

#endif
