// The five kinds of mod that people have published, made as the guide says, and then used together.
#include "support/five_kinds.h"

namespace lupatch::test {

class FiveKinds : public WithOtherTools<ArtGame> {
protected:
    /// Moves the edits into a folder, builds that, and leaves the game as it was.
    std::string finish(const std::string& name) const {
        succeed("mod save", {at(name)});
        EXPECT_EQ(runCli({"mod", "build", at(name), at(name + ".lumod")}).code, 0);
        succeed("restore");
        return at(name + ".lumod");
    }

    std::string makeAgainstOriginal(const std::string& name) const {
        succeed("mod make", {at(name + ".lumod"), "--against", at("untouched")});
        fs::remove_all(game);
        putFiles(game, snapshot(root / "untouched"));
        return at(name + ".lumod");
    }

    /// Each edit is a script, some of its words, and their replacement.
    void editCode(const std::vector<std::array<std::string, 3>>& edits) const {
        fs::remove_all(root / "sources");
        succeed("cat", {"--out", at("sources")});
        for (const auto& [script, before, after] : edits) {
            const std::string name = fmt::format("sources/{}.lua", script);
            const std::string text = readTextFile(below(root, name));
            ASSERT_THAT(text, HasSubstr(before));
            file(name, replaceAll(text, before, after));
        }
        succeed("put", {"--from", at("sources")});
    }

    void paintFur(const Bytes& colour) const { succeed("texture import", {file(fur + ".png", plainPng(colour))}); }

    void removeAll() const {
        for (const Json& mod : succeed("mod list", {"--json"}).json()) succeed("mod remove", {mod["name"]});
        EXPECT_TRUE(snapshot(game) == snapshot(root / "untouched"));
    }
};

TEST_F(FiveKinds, InNaughtyBear) {
    putFiles(root / "untouched", sampleGame());

    enlargeHead("naughtybear");
    paintFur(blue);
    const std::string head = makeAgainstOriginal("head");

    replaceRecord("healthpickup", "hud", feed);
    const std::string hud = makeAgainstOriginal("hud");

    for (const std::string name : {"Clown", "Knight"}) {
        succeed("row add", {"costume", name, "--like", "cop_costume", "loadunit=Naughty" + name, "label=" + name});
        file(fmt::format("costumes/files/lu/naughty{}.lu", lowerCase(name)), newContainer(1));
    }
    file("costumes/mod.toml", "name = 'costumes'");
    const std::string costumes = finish("costumes");

    file("overhaul/mod.toml", "name = 'overhaul'\n[[option]]\nname = 'grit'\ndefault = 2");
    file("overhaul/values.txt", "costume.*.life = old * grit\n");
    succeed("row add", {"bear", "bruno", "--like", "curly", "health=400", "label=Big Bruno"});
    succeed("row add", {"combo", "9", "--like", "8", "threshold=2400"});
    const std::string overhaul = finish("overhaul");
    EXPECT_TRUE(snapshot(game) == sampleGame());

    succeed("mod apply", {head, hud, costumes, overhaul});
    succeed("mod options", {"overhaul", "grit=3"});
    const auto expectAll = [&](const std::string& health) {
        EXPECT_EQ(colourIn("naughtybear"), blue);
        EXPECT_EQ(colourIn("healthpickup"), blue);
        EXPECT_EQ(recordIn("naughtybear", "head"), largeHead());
        EXPECT_EQ(recordIn("healthpickup", "hud"), feed);
        EXPECT_EQ(asText(readFile(pathOf("naughtyknight"))), newContainer(1));
        EXPECT_EQ(get("costume.clown.life"), "9");
        EXPECT_THAT(get("costume.knight.loadunit"), HasSubstr("NaughtyKnight"));
        EXPECT_EQ(get("text.costume.clown.fr_fr"), "Clown");
        EXPECT_EQ(get("bear.bruno.health") + " " + get("combo.9.threshold"), health + " 2400.0");
    };
    expectAll("400");

    const Files everything = snapshot(game);
    succeed("mod profile save", {"all"});
    succeed("mod disable", {"costumes", "head"});
    succeed("mod profile save", {"plain"});
    EXPECT_FALSE(pathExists(pathOf("naughtyclown")));
    const Files plain = snapshot(game);
    succeed("mod profile use", {"all"});
    EXPECT_TRUE(snapshot(game) == everything);

    file("overhaul/values.txt", replaceAll(readTextFile(root / "overhaul" / "values.txt"), "= 400", "= 450"));
    succeed("mod apply", {at("overhaul")});
    expectAll("450");
    succeed("undo");
    succeed("mod profile use", {"plain"});
    EXPECT_TRUE(snapshot(game) == plain);
    succeed("mod profile use", {"all"});
    removeAll();
}

TEST_F(FiveKinds, InPanicInParadise) {
    useSequel();
    putFiles(root / "untouched", snapshot(game));

    enlargeHead("levelcommon");
    paintFur(blue);
    const std::string head = makeAgainstOriginal("head");

    editCode({{"player", "Player = {}", "GLOW = 0.8 -- How bright.\r\nPlayer = {}"},
              {"player", "rage >= 100", "true"},
              {"player", "(bear, 1.0)", "(bear, GLOW)"}});
    const std::string glow = finish("glow");

    editCode(
        {{"player", "item.isFirearm", "false"},
         {"firearms", "Firearms = {}", "DAMAGE = 60\r\nFirearms = {}"},
         {"firearms", "(gun, 25)", "(gun, DAMAGE)"},
         {"firearms", "if shooter ~= engine.GetHero() then", "if gun.bullets > 0 then return end\r\nif true then"}});
    const std::string guns = finish("guns");

    succeed("row add", {"weapon", "axe", "--like", "rake", "price=700"});
    const std::string overhaul = finish("overhaul");

    succeed("mod apply", {head, glow, guns, overhaul});
    succeed("mod options", {"glow", "glow=0.5"});
    succeed("mod options", {"guns", "damage=99"});
    const auto expectAll = [&](const std::string& price) {
        EXPECT_EQ(colourIn("loading"), blue);
        EXPECT_EQ(recordIn("levelcommon", "head"), largeHead());
        const std::string code = succeed("cat", {"player"}).out + succeed("cat", {"firearms"}).out;
        for (const char* words : {"GLOW = 0.5", "(bear, GLOW)", "if false", "DAMAGE = 99", "then return end"})
            EXPECT_THAT(code, HasSubstr(words));
        EXPECT_EQ(get("weapon.axe.price"), price);
    };
    expectAll("700");

    const Files everything = snapshot(game);
    succeed("mod profile save", {"all"});
    succeed("mod disable", {"glow"});
    EXPECT_THAT(succeed("cat", {"player"}).out, testing::AllOf(HasSubstr("rage >= 100"), HasSubstr("if false")));
    succeed("mod profile use", {"all"});
    EXPECT_TRUE(snapshot(game) == everything);

    file("overhaul/values.txt", replaceAll(readTextFile(root / "overhaul" / "values.txt"), "700", "900"));
    succeed("mod apply", {at("overhaul")});
    expectAll("900");
    removeAll();
}

}  // namespace lupatch::test
