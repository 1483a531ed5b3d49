#ifndef _WIN32

#include "window.h"

namespace lupatch::test {

class TexturesWindow : public Window {
protected:
    /// Leaves the fur as the only texture in the gallery.
    void showFur() const {
        keys({"ctrl+5", "ctrl+f"});
        answer("naughtybear");
    }

    void expectFur(const Bytes& colour) const {
        EXPECT_TRUE(
            eventually([&] { return colourIn("naughtybear") == colour && colourIn("healthpickup") == colour; }));
    }
};

TEST_F(TexturesWindow, ADroppedPictureIsPendingSurvivesACrashAndShips) {
    launch();
    showFur();
    xdotool({"sleep", "1"});
    drop(file("anything.png", plainPng(red)), 70, 150);
    expectPending(1);
    expectInDraft("texture." + fur);
    crash();
    launch(1);
    keys({"ctrl+s", "Return"});
    expectFur(red);
    expectPending(0);
    showFur();
    keys({"alt+o", "ctrl+s", "Return"});
    EXPECT_TRUE(eventually([&] { return run("history", {"--json"}).json().size() == 2; }));
    EXPECT_EQ(quit(), 0);
    EXPECT_TRUE(snapshot(game) == sampleGame());
}

TEST_F(TexturesWindow, TakesWhatThePaintProgramSaves) {
    setVariable("LUPATCH_PAINT",
                file("paint.sh", fmt::format("#!/bin/sh\ncp {} \"$1\"\n", file("blue.png", plainPng(blue)))));
    fs::permissions(root / "paint.sh", fs::perms::owner_all);
    launch();
    showFur();
    keys({"alt+p"});
    expectPending(1);
    keys({"ctrl+s", "Return"});
    expectFur(blue);
}

}  // namespace lupatch::test

#endif
