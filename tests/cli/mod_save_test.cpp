// `mod save` of edits to what the mod itself brings.
#include "app/save_mod.h"
#include "base/text.h"
#include "support/sandbox.h"

namespace lupatch::test {

class SavingOwnParts : public SampleGame {
protected:
    void save() const { succeed("mod save", {at("mine")}); }

    void startWithCode(const std::string& code, const std::string& options = "") const {
        file("mine/mod.toml", "name = 'mine'\n" + options);
        file("mine/scripts/scoremanager.append.lua", code);
        save();
    }

    void addAndRemoveAChef() const {
        succeed("row add", {"costume", "Head Chef", "--like", "ninja_costume", "life=4", "label=Head Chef"});
        succeed("set", {"insane.cop=7"});
        save();
        succeed("row remove", {"costume", "head_chef"});
    }

    void expectNoChef() const {
        EXPECT_THAT(lowerCase(readTextFile(root / "mine" / "values.txt")), Not(HasSubstr("chef")));
        succeed("set", {"insane.cop=original"});
        EXPECT_TRUE(snapshot(game) == sampleGame());
    }
};

TEST_F(SavingOwnParts, AValueGoesIntoTheFolderOfTheOptionThatSetsIt) {
    file("mine/mod.toml", "name = 'mine'\n[[option]]\nname = 'mode'\ndefault = 'hard'\nchoices = ['easy', 'hard']\n");
    file("mine/values.txt", "insane.cop = 1\n");
    file("mine/options/mode/hard/values.txt", "insane.cop = 2\ncombo.*.extra = old * 2\n");
    save();
    succeed("set", {"insane.cop=3", "combo.1.extra=7"});
    save();
    EXPECT_EQ(readTextFile(root / "mine/options/mode/hard/values.txt"),
              "insane.cop = 3.0\ncombo.*.extra = old * 2\ncombo.1.extra = 7.0\n");
    succeed("mod options", {"mine", "mode=easy"});
    EXPECT_EQ(get("insane.cop"), "1.0");
}

TEST_F(SavingOwnParts, AnUndoneSaveIsKnownUntilTheNextOne) {
    succeed("set", {"insane.cop=5"});
    save();
    EXPECT_FALSE(wasSaveUndone(Scope::of(game), "mine"));
    EXPECT_THAT(succeed("undo").err, HasSubstr("They stay in the mod's folder"));
    succeed("undo");
    succeed("set", {"finishingscare=1"});
    EXPECT_TRUE(wasSaveUndone(Scope::of(game), "mine"));
    save();
    EXPECT_FALSE(wasSaveUndone(Scope::of(game), "mine"));
}

TEST_F(SavingOwnParts, AFormulaMayWaitInTheFolderForANewRow) {
    file("mine/mod.toml", "name = 'mine'\n[[option]]\nname = 'life'\ndefault = 33\n");
    file("mine/values.txt", "costume.clown.life = life\n");
    succeed("row add", {"costume", "clown", "--like", "ninja_costume"});
    save();
    EXPECT_EQ(get("costume.clown.life"), "33");
}

TEST_F(SavingOwnParts, NumbersOfItsOwnPatchAreNotSavedAgain) {
    succeed("row add", {"combo", "3", "--like", "2"});
    succeed("set", {"combo.3.multiplier=3", "combo.3.threshold=100"});
    succeed("row remove", {"combo", "2"});
    save();
    const Files first = snapshot(root / "mine");
    succeed("set", {"insane.cop=5"});
    save();
    const std::string before = first.contains("values.txt") ? std::string(asText(first.at("values.txt"))) : "";
    EXPECT_EQ(readTextFile(root / "mine/values.txt"), before + "insane.cop = 5.0\n");
    EXPECT_EQ(get("combo.2.threshold"), "100.0");
}

TEST_F(SavingOwnParts, RemovingItsOwnStepIsRefusedWithAWayThatWorks) {
    succeed("row add", {"combo", "3", "--like", "2", "threshold=60"});
    save();
    succeed("row remove", {"combo", "3"});
    EXPECT_THAT(refusal("mod save", {at("mine")}), HasSubstr("take the step's lines out of values.txt"));
    succeed("undo");
    file("mine/values.txt", "insane.cop = 1\n");
    save();
    EXPECT_EQ(get("combo.3.threshold"), "150.0");
}

TEST_F(SavingOwnParts, ATunedConstantGetsANewDefaultAndStaysAnOption) {
    startWithCode("POWER = 40 -- How hard.\nREACH = 2\n");
    succeed("mod options", {"mine", "power=10", "reach=3"});
    const std::string text = replaceAll(succeed("cat", {"scoremanager"}).out, "POWER = 10", "POWER = 90");
    succeed("put", {"scoremanager", file("edited.lua", text)});
    save();
    EXPECT_EQ(readTextFile(root / "mine" / "scripts" / "scoremanager.append.lua"),
              "POWER = 90 -- How hard.\nREACH = 2\n");
    EXPECT_THAT(succeed("cat", {"scoremanager"}).out, testing::AllOf(HasSubstr("POWER = 90"), HasSubstr("REACH = 3")));
    succeed("mod options", {"mine", "power=20"});
    EXPECT_THAT(succeed("cat", {"scoremanager"}).out, HasSubstr("POWER = 20"));
}

TEST_F(SavingOwnParts, TheLiteralOfADeclaredOptionIsRefused) {
    startWithCode("engine.HazingScoreMgr_AddCombo(OPTION('top'), 2400.0, 9.0)\n",
                  "[[option]]\nname = 'top'\ndefault = 150");
    succeed("set", {"combo.9.multiplier=170"});
    EXPECT_THAT(refusal("mod save", {at("mine")}), HasSubstr("the option top"));
}

TEST_F(SavingOwnParts, ARemovedRowTakesItsLinesAlong) {
    addAndRemoveAChef();
    save();
    expectNoChef();
}

TEST_F(SavingOwnParts, ARowMayAlsoBeDeletedFromTheFolder) {
    addAndRemoveAChef();
    file("mine/values.txt", "insane.cop = 7\n");
    save();
    expectNoChef();
}

}  // namespace lupatch::test
