#ifndef _WIN32

#include "app/scoring.h"
#include "gui/window.h"

namespace lupatch::test {

class PlayWindow : public Window {
protected:
    /// Opens a list with that key, and takes what the words find in it.
    void pick(const std::string& key, const std::string& words) const {
        keys({key});
        xdotool({"type", words});
        keys({"Return"});
    }
};

TEST_F(PlayWindow, BalanceMovesOnlyTheChosenLevel) {
    succeed("set", {"insane.cop=old*3"});
    const std::string storyGold = get("grade.ep1_story.gold");
    const Json wanted = succeed("balance", {"insane.cop", "x9", "--level", "ep1_cha1", "--json"}).json()["changes"];
    ASSERT_EQ(wanted.size(), 4U);
    launch();
    keys({"alt+c"});
    pick("alt+a", "insane.cop x9");
    keys({"alt+2"});
    pick("alt+l", "cha1");
    keys({"alt+b", "Return", "ctrl+s", "Return"});
    for (const Json& change : wanted) expectValue(change["cell"], change["text"]);
    EXPECT_EQ(get("grade.ep1_story.gold"), storyGold);

    keys({"alt+v", "Return", "ctrl+s", "Return"});
    EXPECT_TRUE(eventually([&] { return run("history", {"--json"}).json().size() == 3; }));
    EXPECT_NE(get("grade.ep1_story.gold"), storyGold);
}

TEST_F(PlayWindow, APlayIsBuiltUndoneFittedAndSaved) {
    launch();
    keys({"alt+c"});
    pick("alt+a", "normal insane");
    pick("alt+a", "insane.normal seen 6000");
    keys({"alt+a", "Escape", "alt+c", "alt+u", "alt+f", "Return", "alt+s"});
    xdotool({"type", at("my.play")});
    keys({"Return"});
    ASSERT_TRUE(eventually([&] { return pathExists(root / "my.play"); }));
    EXPECT_EQ(readTextFile(root / "my.play"), "version 1\ninsane.normal\ninsane.normal\nseen 6000\n");
    EXPECT_TRUE(assumptionsFor(Scope::of(game)).kept.has_value());
    EXPECT_EQ(succeed("score", {"--play", at("my.play"), "--json"}).json()["total"], 6000);
}

}  // namespace lupatch::test

#endif
