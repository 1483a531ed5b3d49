#include "base/encoding.h"
#include "base/sha.h"
#include "base/text.h"
#include "support/sandbox.h"
#include "zip/archive.h"

namespace lupatch::test {

class WholeMods : public SampleGame {
protected:
    void putEdited(const std::string& script, std::string_view from, std::string_view to) const {
        const std::string text = succeed("cat", {script}).out;
        ASSERT_THAT(text, HasSubstr(std::string(from)));
        succeed("put", {script, file("edited.lua", replaceAll(text, from, to))});
    }

    std::string makeAndRestore(const std::string& name) const {
        succeed("mod make", {at(name + ".lumod")});
        succeed("restore");
        return at(name + ".lumod");
    }

    /// Adds a step before the one whose call starts with `next`.
    std::string stepMod(const std::string& name, const std::string& next, const std::string& step) const {
        const std::string call = "engine.HazingScoreMgr_AddCombo(";
        putEdited("scoremanager", call + next, call + step + ")\n" + call + next);
        return makeAndRestore(name);
    }

    std::string sourceMod(const std::string& name, const std::string& values, const std::string& more = {}) const {
        putFiles(root / name,
                 {{"mod.toml", toBytes(fmt::format("name = '{}'\n{}", name, more))}, {"values.txt", toBytes(values)}});
        return at(name);
    }

    void useLoose(const std::string& folder, const std::string& source) {
        game = root / folder;
        putFiles(game, {{"shop.lua", toBytes(source)}});
    }
};

TEST_F(WholeMods, AnOverhaulArrivesWholeInEveryFormAndComesOff) {
    succeed("set", {"bear.curly.health=500", "bear.curly.weapon=say \"hi\" # where x=1",
                    "text.score_insane_cop.*=Two\nlines"});
    succeed("set", {"finishingscare=900", "--only", "copbear"});
    succeed("set", {"combo.1.multiplier=1.5", "--retype"});
    succeed("set", {"text.my_line.en_us=original words", "--add", "global"});
    putEdited("scoremanager", "engine.HazingScoreMgr_SetMax",
              "engine.HazingScoreMgr_AddCombo(200, 2500.0, 0)\nengine.HazingScoreMgr_SetMax");
    succeed("set", {"combo.9.extra=7"});
    const Files authors = snapshot(game);
    EXPECT_THAT(succeed("mod make", {at("made.lumod"), "--name", "all", "--json"}).json()["left_out"], IsEmpty());
    succeed("mod make", {at("all"), "--source"});
    succeed("mod apply", {at("made.lumod")});
    EXPECT_TRUE(snapshot(game) == authors) << "the author's code is there twice";
    succeed("restore");
    ASSERT_EQ(runCli({"mod", "build", at("all"), at("built.lumod")}).code, 0);
    for (const char* form : {"made.lumod", "all", "built.lumod"}) {
        EXPECT_THAT(succeed("mod apply", {at(form)}).err, HasSubstr("all changes code"));
        EXPECT_TRUE(snapshot(game) == authors) << form;
        succeed("mod remove", {"all"});
        EXPECT_TRUE(snapshot(game) == sampleGame()) << form;
    }
    const std::string shown = runCli({"mod", "info", at("made.lumod")}).out;
    EXPECT_THAT(shown,
                AllOf(HasSubstr("AddCombo(200, 2500.0, 7)"), Not(HasSubstr("2050")), Not(HasSubstr("went mad"))));
}

TEST_F(WholeMods, TwoNewStepsAndANumberMergeInEveryOrder) {
    succeed("set", {"combo.4.threshold=360"});
    std::vector<std::string> mods = {makeAndRestore("a"), stepMod("b", "5, ", "3, 100.0, 4.0"),
                                     stepMod("c", "10, ", "7, 250.0, 9.0")};
    const auto check = [&] {
        EXPECT_EQ(get("combo.3.threshold") + " " + get("combo.5.threshold") + " " + get("combo.6.threshold"),
                  "100.0 250.0 360.0");
    };
    do {
        succeed("mod apply", mods);
        check();
        succeed("undo");
    } while (std::ranges::next_permutation(mods).found);
    succeed("mod apply", {mods[1], mods[2], sourceMod("by-hand", "combo.4.threshold = 360\n")});
    check();
}

TEST_F(WholeMods, OverlappingCodeIsAConflictThatOrderOrAChoiceSettles) {
    putEdited("scoremanager", "SetMaxComboScore(2550.0)", "SetMaxComboScore(LEFT)");
    const std::string left = makeAndRestore("left");
    putEdited("scoremanager", "SetMaxComboScore(2550.0)", "SetMaxComboScore(RIGHT)");
    const std::string right = makeAndRestore("right");
    const auto script = [&] { return succeed("cat", {"scoremanager"}).out; };
    succeed("mod apply", {left});
    EXPECT_THAT(refusal("mod apply", {right}), AllOf(HasSubstr("left has"), HasSubstr("(LEFT)"), HasSubstr("(RIGHT)")));
    succeed("mod apply", {right, "--prefer", "current"});
    EXPECT_THAT(script(), HasSubstr("LEFT"));
    EXPECT_EQ(succeed("mod list", {"--json"}).json()[1]["conflicts"][0]["winner"], "left");
    succeed("mod order", {"left", "right"});
    EXPECT_THAT(script(), HasSubstr("RIGHT"));
    succeed("mod disable", {"right"});
    EXPECT_THAT(script(), HasSubstr("LEFT"));
}

TEST_F(WholeMods, FormulasStackAndANewVersionKeepsItsPlace) {
    succeed("mod apply",
            {sourceMod("base", "combo.max = 3000", "version = 1"), sourceMod("twice", "combo.max = old*2")});
    EXPECT_EQ(get("combo.max"), "6000.0");
    succeed("mod apply", {sourceMod("base", "combo.max = 4000", "version = '2.0'")});
    EXPECT_EQ(get("combo.max"), "8000.0");
    succeed("mod disable", {"base"});
    EXPECT_EQ(get("combo.max"), "5100.0");
    const Json first = succeed("mod list", {"--json"}).json()[0];
    EXPECT_EQ(first["name"].dump() + first["version"].dump() + first["enabled"].dump(), R"("base""2.0"false)");
}

TEST_F(WholeMods, AConditionFollowsTheModsBelowIt) {
    succeed("mod apply", {sourceMod("recruit", "bear.chubby.faction = FACTION_COP_BEAR_HASH"),
                          sourceMod("tough", "bear.*.health = old*2 where faction=*cop*")});
    EXPECT_EQ(get("bear.chubby.health") + " " + get("bear.marble.health"), "270 400");
    succeed("mod order", {"tough", "recruit"});
    EXPECT_EQ(get("bear.chubby.health") + " " + get("bear.marble.health"), "135 400");
}

TEST_F(WholeMods, MineLeavesOutWhatOtherModsDid) {
    succeed("mod apply", {stepMod("step", "5, ", "3, 100.0, 4.0"), sourceMod("cop", "insane.cop = 1")});
    succeed("set", {"combo.4.threshold=160"});
    putEdited("scoremanager", "engine.HazingScoreMgr_SetMax", "Mine()\nengine.HazingScoreMgr_SetMax");
    const Json made = succeed("mod make", {at("mine.lumod"), "--mine", "--json"}).json();
    ASSERT_EQ(made["values"].size(), 1U);
    EXPECT_EQ(made["values"][0]["name"], "combo.3.threshold");
    EXPECT_THAT(made["code"][0]["patch"].get<std::string>(), AllOf(HasSubstr("Mine()"), Not(HasSubstr("100.0"))));
}

TEST_F(WholeMods, AValueFindsItsOwnRowInAnotherEdition) {
    useLoose("first", "add{key = 'apple', cost = 5}\nadd{key = 'sword', cost = 5}\npay(3)\npay(4)\n");
    succeed("set", {"shop.add.arg1.cost.2=9", "shop.pay.arg1.2=8"});
    succeed("mod make", {at("m.lumod")});
    useLoose("second",
             "add{key = 'bread', cost = 2}\nadd{key = 'apple', cost = 5}\nadd{key = 'sword', cost = "
             "5}\npay(1)\npay(3)\npay(4)\n");
    succeed("mod apply", {at("m.lumod")});
    EXPECT_EQ(readTextFile(game / "shop.lua"),
              "add{key = 'bread', cost = 2}\nadd{key = 'apple', cost = 5}\nadd{key = 'sword', cost = "
              "9}\npay(1)\npay(3)\npay(8)\n");
    useLoose(
        "third",
        "add{key = 'apple', cost = 5}\nadd{key = 'bread', cost = 2}\nadd{key = 'axe', cost = 1}\npay(3)\npay(4)\n");
    EXPECT_THAT(refusal("mod apply", {at("m.lumod")}), HasSubstr("another edition"));
}

TEST_F(WholeMods, AMergeThatOutgrowsItsRecordSaysByHowMuch) {
    game = root / "pip";
    putFiles(game,
             {{"s.lu", containerWith({{"s", "a(1)\nb(2)\n" + std::string(8, ' ')}}, {.format = lu::Format::Luh})}});
    putEdited("s", "a(1)\n", "a(1)\nleft()\n");
    const std::string left = makeAndRestore("left");
    putEdited("s", "b(2)\n", "b(2)\nright()\n");
    EXPECT_THAT(refusal("mod apply", {left, makeAndRestore("right")}),
                HasSubstr("needs 7 more, and there is room for 1: 6 bytes are missing"));
}

TEST_F(WholeMods, SourceIsReadAsPeopleSaveItAndRefusedWithItsCause) {
    const auto asNotepadSavesIt = [](const char* text) { return encodeText(text, {Encoding::Utf16Little, true}); };
    putFiles(root / "m", {{"Mod.toml", asNotepadSavesIt("name = \"Été\"\r\n")},
                          {"VALUES.TXT", asNotepadSavesIt("combo.max = 3000 \r\n\r\n")}});
    succeed("mod apply", {at("m")});
    EXPECT_EQ(succeed("mod list", {"--json"}).json()[0]["name"], "Été");
    EXPECT_THAT(refusal("mod apply", {sourceMod("n", "insane.cop = 1", "format = 2")}), HasSubstr("newer lupatch"));
    EXPECT_THAT(refusal("mod apply", {sourceMod("n", "insane.cop = 1", "game = 'pip'")}), HasSubstr("another game"));
    EXPECT_THAT(refusal("mod apply", {sourceMod("n", "insane.cop = 1\nnonsense")}), HasSubstr("values.txt: line 2"));
    EXPECT_THAT(refusal("mod apply", {sourceMod("n", "insane.cpo = 1")}), HasSubstr("insane.cop"));
    EXPECT_THAT(refusal("mod make", {at("m"), "--source"}), HasSubstr("empty folder"));
}

TEST_F(WholeMods, ASeamRipperPatchIsALayerLikeAnyOther) {
    const auto print = [](std::string_view lines) { return hexOf(sha256Of(asBytes(lines))).substr(0, 16); };
    EXPECT_EQ(print(""), "e3b0c44298fc1c14");
    const auto srpatch = [&](std::string_view oldLine) {
        const Json hunk = {{"at", 1},
                           {"old", 1},
                           {"old_fp", print(oldLine)},
                           {"before_fp", print("a = 1")},
                           {"after_fp", print("c = 3\n")},
                           {"new", Json::array({"b = 5 f(HASH(\"Machete\"))"})}};
        const Json edit = {{"kind", "script"}, {"name", "s"}, {"index", 0}, {"hunks", Json::array({hunk})}};
        const Json target = {{"file", "S.LU"}, {"edits", Json::array({edit})}};
        const Json manifest = {{"format", "seamripper-patch"},
                               {"format_version", 1},
                               {"game", "pip"},
                               {"name", "theirs"},
                               {"targets", Json::array({target})}};
        return file("p.srpatch", asText(archive::buildArchive({{"manifest.json", toBytes(manifest.dump())}})));
    };
    game = root / "pip";
    const Files original = {
        {"s.lu", containerWith({{"s", "a = 1\r\nb  =  2 -- two\r\nc = 3\r\n" + std::string(40, ' ')}},
                               {.format = lu::Format::Luh})}};
    putFiles(game, original);
    EXPECT_THAT(refusal("mod apply", {srpatch("b = 9")}), AllOf(HasSubstr("fits nowhere"), HasSubstr("+b = 5")));
    succeed("mod apply", {sourceMod("ours", "s.c = 4"), srpatch("b = 2")});
    EXPECT_THAT(succeed("cat", {"s"}).out, HasSubstr("b = 5 f(HASH(\"Machete\"))\r\nc = 4"));
    succeed("mod remove", {"theirs"});
    succeed("mod remove", {"ours"});
    EXPECT_TRUE(snapshot(game) == original);
}

TEST_F(WholeMods, SeamRippersStringsAreChangedAndAdded) {
    const Json edit = {{"kind", "strings"}, {"source", "words.txt"}};
    const Json target = {{"file", "global.en_us.lu"}, {"edits", Json::array({edit})}};
    const Json manifest = {
        {"format", "seamripper-patch"}, {"format_version", 2}, {"game", "nb1"}, {"targets", Json::array({target})}};
    const std::string lines =
        fmt::format("{:08x}\tTwo\\nlines\r\n+0badcafe\toriginal\r\n", nameHash("score_insane_cop"));
    succeed("mod apply", {file("p.srpatch", asText(archive::buildArchive({{"manifest.json", toBytes(manifest.dump())},
                                                                          {"words.txt", toBytes(lines)}})))});
    EXPECT_EQ(get("text.score_insane_cop.en_us") + "|" + get("text.0badcafe.en_us"), "Two\nlines|original");
    succeed("mod remove", {"p"});
    EXPECT_TRUE(snapshot(game) == sampleGame());
}

}  // namespace lupatch::test
