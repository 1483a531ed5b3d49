// The five kinds of mod that people have published, made in the editor as the guide says, and then used together.
#ifndef _WIN32

#include "gui/window.h"
#include "support/five_kinds.h"

namespace lupatch::test {

class FiveKindsWindow : public WithOtherTools<Window> {
protected:
    void expectMods(const std::string& names) const {
        const auto applied = [&] {
            std::vector<std::string> all;
            for (const Json& mod : run("mod list", {"--json"}).json()) all.push_back(mod["name"]);
            return join(all, " ");
        };
        EXPECT_TRUE(eventually([&] { return applied() == names; })) << applied();
    }

    void expectFile(const std::string& name) const {
        EXPECT_TRUE(eventually([&] { return runCli({"mod", "info", at(name)}).code == 0; })) << name;
    }

    void expectCode(const std::string& script, const std::string& words) const {
        EXPECT_TRUE(eventually([&] { return run("cat", {script}).out.find(words) != std::string::npos; })) << words;
    }

    void startMod(const std::string& name) const {
        keys({"ctrl+6", "alt+n"});
        answer(at(name));
    }

    /// Ships the pending edits into the open mod, builds it, and closes it.
    void finishMod(const std::string& name) const {
        fs::remove(root / (name + ".lumod"));
        keys({"ctrl+s", "Return", "ctrl+6", "alt+b"});
        expectFile(name + ".lumod");
        keys({"alt+l"});
    }

    /// Makes a mod of what another tool has left in the game.
    void makeAgainstOriginal(const std::string& name) const {
        keys({"ctrl+3", "alt+m", "alt+c"});
        answer(at("untouched"));
        keys({"alt+n"});
        answer(name);
        answer(at(name + ".lumod"));
        expectFile(name + ".lumod");
    }

    void paintFur() const {
        keys({"ctrl+5", "ctrl+f"});
        answer(fur);
        keys({"alt+r"});
        answer(file("fur.png", plainPng(blue)));
        keys({"ctrl+s", "Return"});
    }

    void duplicate(const std::string& cell, const std::string& key) const {
        typeInto(cell, "", {"Return", "Up", "ctrl+n"});
        answer(key);
    }

    void replace(const std::string& before, const std::string& after) const {
        keys({"ctrl+f"});
        type(before + "\t" + after);
        keys({"alt+e", "Escape"});
    }

    void openScript(const std::string& name) const {
        keys({"ctrl+2", "ctrl+shift+f"});
        answer(name);
        xdotool({"sleep", "1"});
    }

    void startAfresh() {
        EXPECT_EQ(quit(), 0);
        fs::remove_all(game);
        putFiles(game, snapshot(root / "untouched"));
    }

    void apply(const std::vector<std::string>& names) const {
        for (const std::string& name : names) {
            keys({"ctrl+l"});
            answer(at(name + ".lumod"));
            keys({"Return"});
        }
    }

    void tuneLastMod(const std::string& value) const {
        keys({"ctrl+3", "End", "alt+o", "Return"});
        answer(value);
        // An Escape that came sooner would cancel the work that is under way.
        expectPending(1);
        keys({"Escape", "ctrl+s", "Return"});
    }

    /// Saves the profile, switches the first mod off, and goes back to the profile.
    void switchProfiles() const {
        const Files everything = snapshot(game);
        keys({"ctrl+3", "alt+i"});
        answer("all");
        keys({"Home", "space", "ctrl+s", "Return"});
        EXPECT_TRUE(eventually([&] { return run("mod list", {"--json"}).json().at(0)["enabled"] == false; }));
        keys({"alt+p"});
        answer("all");
        keys({"ctrl+s", "Return"});
        EXPECT_TRUE(eventually([&] { return run("mod list", {"--json"}).json().at(0)["enabled"] == true; }));
        EXPECT_TRUE(snapshot(game) == everything);
    }

    void removeFourMods() {
        keys({"ctrl+3", "Home", "Delete", "Return", "Delete", "Return", "Delete", "Return", "Delete", "Return"});
        expectMods("");
        EXPECT_EQ(quit(), 0);
        EXPECT_TRUE(snapshot(game) == snapshot(root / "untouched"));
    }
};

TEST_F(FiveKindsWindow, InNaughtyBear) {
    putFiles(root / "untouched", sampleGame());

    enlargeHead("naughtybear");
    launch();
    paintFur();
    makeAgainstOriginal("head");
    startAfresh();

    replaceRecord("healthpickup", "hud", feed);
    launch();
    makeAgainstOriginal("hud");
    startAfresh();

    launch();
    startMod("costumes");
    keys({"alt+c"});
    answer(file("naughtyclown.lu", newContainer(1)));
    duplicate("costume.cop_costume.life", "clown");
    typeInto("costume.clown.loadunit", "NaughtyClown", {"Return"});
    finishMod("costumes");
    startAfresh();

    launch();
    startMod("overhaul");
    keys({"alt+o"});
    type("grit\t2\t1\t5");
    keys({"alt+f"});
    type("costume.*.life = old * grit");
    duplicate("bear.curly.health", "bruno");
    finishMod("overhaul");
    startAfresh();

    launch();
    apply({"head", "hud", "costumes", "overhaul"});
    tuneLastMod("3");
    expectValue("costume.clown.life", "9");
    switchProfiles();

    keys({"ctrl+6", "alt+o"});
    answer(at("overhaul"));
    typeInto("bear.bruno.health", "450", {"Return"});
    finishMod("overhaul");
    expectMods("head hud costumes overhaul");
    EXPECT_EQ(get("bear.bruno.health") + " " + get("costume.clown.life"), "450 9");
    EXPECT_EQ(colourIn("healthpickup"), blue);
    EXPECT_EQ(recordIn("naughtybear", "head"), largeHead());
    EXPECT_EQ(recordIn("healthpickup", "hud"), feed);
    EXPECT_TRUE(pathExists(pathOf("naughtyclown")));
    removeFourMods();
}

TEST_F(FiveKindsWindow, InPanicInParadise) {
    useSequel();
    putFiles(root / "untouched", snapshot(game));

    enlargeHead("levelcommon");
    launch();
    paintFur();
    makeAgainstOriginal("head");
    startAfresh();

    launch();
    startMod("glow");
    openScript("UpdateRage");
    replace("rage >= 100", "true");
    keys({"ctrl+Home"});
    answer("GLOW = 0.8 -- How bright.");
    replace("1.0", "GLOW");
    finishMod("glow");
    startAfresh();

    launch();
    startMod("guns");
    openScript("PickUp");
    replace("item.isFirearm", "false");
    openScript("Reload");
    keys({"End", "Return"});
    type("if gun.bullets > 0 then return end");
    keys({"ctrl+Home"});
    answer("DAMAGE = 60 -- Of a shot.");
    replace("25", "DAMAGE");
    finishMod("guns");
    startAfresh();

    launch();
    startMod("overhaul");
    duplicate("weapon.rake.price", "axe");
    finishMod("overhaul");
    startAfresh();

    launch();
    apply({"glow", "head", "overhaul", "guns"});
    tuneLastMod("99");
    expectCode("firearms", "DAMAGE = 99");
    switchProfiles();

    keys({"ctrl+6", "alt+o"});
    answer(at("overhaul"));
    typeInto("weapon.axe.price", "900", {"Return"});
    finishMod("overhaul");
    expectMods("glow head overhaul guns");
    EXPECT_EQ(get("weapon.axe.price"), "900");
    expectCode("player", "(bear, GLOW)");
    expectCode("player", "if false");
    expectCode("firearms", "then return end");
    EXPECT_EQ(colourIn("loading"), blue);
    EXPECT_EQ(recordIn("levelcommon", "head"), largeHead());
    removeFourMods();
}

}  // namespace lupatch::test

#endif
