#ifndef _WIN32

#include "gui/window.h"

namespace lupatch::test {

class ModsWindow : public Window {
protected:
    /// Writes a source folder of that name, and returns its path.
    std::string sourceMod(const std::string& name, const std::string& values) const {
        file(name + "/mod.toml", fmt::format("name = \"{}\"\n", name));
        file(name + "/values.txt", values);
        return at(name);
    }

    std::vector<std::string> modNames() const {
        std::vector<std::string> names;
        for (const Json& mod : succeed("mod list", {"--json"}).json()) names.push_back(mod["name"]);
        return names;
    }

    /// What the mod at this path sets, once it is written.
    std::vector<std::string> contentOf(const std::string& path) const {
        EXPECT_TRUE(eventually([&] { return runCli({"mod", "info", path}).code == 0; }));
        std::vector<std::string> content;
        const Json mod = runCli({"mod", "info", path, "--json"}).json();
        for (const Json& value : mod["values"])
            content.push_back(value["cell"].is_null() ? value["name"] : value["cell"]);
        for (const Json& code : mod["code"]) content.push_back(code["script"]);
        return content;
    }
};

TEST_F(ModsWindow, MakesAModOfEveryChangeAsAFile) {
    succeed("set", {"insane.cop=7", "bear.marble.health=300"});
    launch();
    keys({"ctrl+3", "alt+m"});
    xdotool({"type", "Tough\t2.1\tAda\tHarder bears"});
    keys({"Return"});
    answer(at("tough.lumod"));
    EXPECT_THAT(contentOf(at("tough.lumod")), testing::UnorderedElementsAre("insane.cop", "bear.marble.health"));
    crash();

    succeed("restore");
    succeed("mod apply", {at("tough.lumod")});
    const Json mod = succeed("mod list", {"--json"}).json().at(0);
    EXPECT_EQ(mod["name"], "Tough");
    EXPECT_EQ(mod["version"], "2.1");
    EXPECT_EQ(mod["author"], "Ada");
    EXPECT_EQ(mod["description"], "Harder bears");
    EXPECT_EQ(get("bear.marble.health"), "300");
}

TEST_F(ModsWindow, MakesSourceOfOnlyMyChanges) {
    succeed("mod apply", {sourceMod("theirs", "insane.ninja = 9")});
    succeed("set", {"insane.cop=7"});
    launch();
    keys({"ctrl+3", "alt+m", "alt+m", "alt+s"});
    answer(at("mine"));
    EXPECT_TRUE(eventually([&] { return pathExists(root / "mine" / "values.txt"); }));
    EXPECT_EQ(quit(), 0);
    EXPECT_THAT(contentOf(at("mine")), ElementsAre("insane.cop"));
}

TEST_F(ModsWindow, MakesAModOfAChosenCellAndScript) {
    succeed("mod apply", {LUPATCH_SOURCE_DIR "/samples/mods/longer-combo"});
    succeed("set", {"insane.cop=7", "insane.ninja=8"});
    launch();
    // The first table holds the combo's maximum, the second the two awards, and the code comes last.
    keys({"ctrl+3", "alt+m", "alt+o", "Down", "ctrl+Down", "Down", "space", "End", "space", "Return"});
    answer(at("part.lumod"));
    EXPECT_THAT(contentOf(at("part.lumod")), ElementsAre("insane.cop", "scoremanager"));
}

TEST_F(ModsWindow, SeveralModsAreAppliedOnlyOnceTheirConflictIsSettled) {
    succeed("set", {"insane.cop=1"});
    const std::string first = sourceMod("first", "insane.cop = 2");
    const std::string second = sourceMod("second", "insane.ninja = 3");
    launch();
    keys({"ctrl+3", "alt+f"});
    answer(first);
    keys({"Return", "alt+a"});
    answer(second + "/mod.toml");
    keys({"Return", "alt+n", "Return"});
    expectValue("insane.cop", "2.0");
    EXPECT_EQ(get("insane.ninja"), "3.0");
    EXPECT_EQ(succeed("history", {"--json"}).json().size(), 2U);
}

TEST_F(ModsWindow, TheKeyboardReordersSwitchesAndRemoves) {
    for (const char* number : {"1", "2", "3"}) {
        succeed("mod apply",
                {sourceMod(fmt::format("m{}", number), fmt::format("insane.cop = {}", number)), "--prefer", "new"});
    }
    launch();
    keys({"ctrl+3", "alt+Down", "alt+Down", "Up", "space"});
    expectPending(2);
    keys({"ctrl+z", "ctrl+y", "ctrl+s", "Return"});
    expectValue("insane.cop", "1.0");
    expectPending(0);
    EXPECT_THAT(modNames(), ElementsAre("m2", "m3", "m1"));
    EXPECT_EQ(succeed("history", {"--json"}).json().size(), 4U);
    keys({"Down", "Delete", "Return"});
    expectValue("insane.cop", "2.0");
    EXPECT_THAT(modNames(), ElementsAre("m2", "m3"));
    keys({"Home", "space", "ctrl+s", "Return"});
    EXPECT_TRUE(eventually([&] { return run("list", {"--changed", "--json"}).json().empty(); }));
    EXPECT_EQ(quit(), 0);
    EXPECT_TRUE(snapshot(game) == sampleGame());
}

TEST_F(ModsWindow, AnOptionAWinnerAndAnEditShipTogether) {
    const std::string first = sourceMod("first", "insane.cop = 1\ninsane.ninja = 10 * grit");
    file("first/mod.toml", "name = 'first'\n[[option]]\nname = 'grit'\ndefault = 2\nrange = [1, 5]");
    succeed("mod apply", {first, sourceMod("second", "insane.cop = 2"), "--prefer", "new"});
    launch();
    typeInto("combo.max", "3000", {"Return", "ctrl+3", "alt+o", "Return"});
    answer("4");
    keys({"Tab", "space"});
    expectPending(3);
    expectInDraft("insane.cop");
    crash();
    launch(3);
    keys({"ctrl+s", "Return"});
    expectValue("insane.ninja", "40.0");
    EXPECT_EQ(get("insane.cop") + " " + get("combo.max"), "1.0 3000.0");
    EXPECT_EQ(succeed("history", {"--json"}).json().size(), 2U);
}

TEST_F(ModsWindow, AProfileIsSavedAndChosenFromTheList) {
    succeed("mod apply", {sourceMod("hard", "insane.cop = 1")});
    launch();
    keys({"ctrl+3", "alt+i"});
    answer("evening");
    keys({"space", "ctrl+s", "Return"});
    expectValue("insane.cop", "2000.0");
    keys({"alt+p"});
    answer("eve");
    expectPending(1);
    keys({"ctrl+s", "Return"});
    expectValue("insane.cop", "1.0");
}

TEST_F(ModsWindow, AModIsStartedWorkedOnRenamedAndBuilt) {
    launch();
    keys({"ctrl+6", "alt+n"});
    answer(at("mine"));
    keys({"alt+o"});
    type("grit\t2\t1\t5");
    keys({"alt+f"});
    type("insane.ninja = 100 * grit");
    typeInto("insane.cop", "7", {"Return", "ctrl+s", "Return"});
    expectValue("insane.ninja", "200.0");
    keys({"ctrl+6", "alt+n"});
    type("Scarier\t2.0\tAda");
    keys({"alt+b"});
    EXPECT_THAT(contentOf(at("mine.lumod")), ElementsAre("insane.ninja", "insane.cop"));
    EXPECT_THAT(modNames(), ElementsAre("Scarier"));
    succeed("mod options", {"Scarier", "grit=3"});
    EXPECT_EQ(get("insane.ninja"), "300.0");
    succeed("mod remove", {"Scarier"});
    EXPECT_TRUE(snapshot(game) == sampleGame());
}

TEST_F(ModsWindow, WhatWasUndoneComesBackFromTheFolderOnlyWhenAskedFor) {
    const std::string original = get("insane.cop");
    succeed("set", {"insane.cop=7"});
    succeed("mod save", {at("mine")});
    for (int ship = 0; ship < 2; ++ship) succeed("undo");
    launch();
    keys({"ctrl+6", "alt+o"});
    answer(at("mine"));
    typeInto("insane.ninja", "8", {"Return", "ctrl+s", "Return"});
    EXPECT_TRUE(eventually([&] { return readTextFile(root / "mine/values.txt").find("ninja") != std::string::npos; }));
    keys({"Escape"});
    typeInto("finishingscare", "9", {"Return"});
    expectPending(1);
    EXPECT_EQ(get("insane.cop"), original);
    keys({"ctrl+s", "Return", "alt+a"});
    expectValue("insane.cop", "7.0");
}

TEST_F(ModsWindow, AModIsDraggedToTheEndAndWins) {
    // There are so many that the pointer meets one, however high the bars above the list are.
    std::vector<std::string> arguments = {"--prefer", "new"};
    for (int i = 1; i <= 8; ++i)
        arguments.push_back(sourceMod(fmt::format("m{}", i), fmt::format("insane.cop = {}", i)));
    succeed("mod apply", arguments);
    launch();
    keys({"ctrl+3"});
    xdotool({"sleep", "1", "mousemove", "300", "190", "mousedown", "1", "mousemove", "300", "260", "mousemove", "300",
             "500", "mouseup", "1"});
    expectPending(1);
    keys({"ctrl+s", "Return"});
    ASSERT_TRUE(eventually([&] { return run("history", {"--json"}).json().size() == 2; }));
    std::vector<std::string> names = modNames();
    ASSERT_EQ(names.size(), 8U);
    EXPECT_NE(names.back(), "m8");
    EXPECT_EQ(get("insane.cop"), names.back().substr(1) + ".0");
    names.pop_back();
    EXPECT_TRUE(std::ranges::is_sorted(names));
}

}  // namespace lupatch::test

#endif
