#include "base/encoding.h"
#include "base/text.h"
#include "support/sandbox.h"

namespace lupatch::test {

class Scripts : public SampleGame {
protected:
    std::string edited(const std::string& script, std::string_view from, std::string_view to) const {
        return file("edited.lua", replaceAll(succeed("cat", {script}).out, from, to));
    }
};

TEST_F(Scripts, EverySampleScriptIsExactAndUneditedWritesNothingEvenAfterSet) {
    succeed("set", {"combo.2.multiplier=3", "combo.3.extra=2", "insane.cop=1"});
    for (const Json& script : succeed("cat", {"--out", at("all"), "--json"}).json()) {
        EXPECT_EQ(script["inexact"], 0) << script;
        const std::string text = "-- a note\n" + readTextFile(below(root / "all", script["file"].get<std::string>()));
        const Bytes saved = encodeText(replaceAll(text, "\n", "\r\n"), {Encoding::Utf16Little, true});
        EXPECT_THAT(succeed("put", {script["script"], file("saved.lua", asText(saved))}).out,
                    HasSubstr("Nothing to change"))
            << script;
    }
}

TEST_F(Scripts, PutSaysWhichValuesChangeAndWhatIsWrongWithThem) {
    const Outcome outcome =
        succeed("put", {"scoremanager", edited("scoremanager", "(5, 150.0", "(5, 99999.0"), "--dry-run", "--json"});
    ASSERT_EQ(outcome.json()["changes"].size(), 1U);
    EXPECT_EQ(outcome.json()["changes"][0]["text"], "99999.0");
    EXPECT_THAT(outcome.err, HasSubstr("combo.3.threshold"));
}

TEST_F(Scripts, ANinthStepAppearsInListAndScore) {
    succeed("put",
            {"scoremanager", edited("scoremanager", "engine.HazingScoreMgr_SetMax",
                                    "engine.HazingScoreMgr_AddCombo(200, 2500.0, 0)\nengine.HazingScoreMgr_SetMax")});
    EXPECT_EQ(get("combo.9.extra") + " " + get("combo.1.threshold"), "0 0.0");
    EXPECT_EQ(succeed("score", {"insane.army", "--json"}).json()["multiplier"], 200);
    EXPECT_THAT(succeed("mod make", {at("m.lumod")}).out, HasSubstr("AddCombo(200, 2500.0, 0)"));
    succeed("undo");
    EXPECT_TRUE(snapshot(game) == sampleGame());
}

TEST_F(Scripts, CopiesThatDifferAreNamedAndLeftAlone) {
    succeed("set", {"finishingscare=1", "--only", "agentbear"});
    const Outcome outcome = succeed("put", {"finishingscare", edited("finishingscare", "500.0", "501.0"), "--json"});
    EXPECT_EQ(outcome.json()["files"].size(), 11U);
    EXPECT_THAT(outcome.err, HasSubstr("lu/agentbear.lu differs"));
    EXPECT_EQ(get("finishingscare", "agentbear"), "1.0");
}

TEST_F(Scripts, ASyntaxErrorGivesItsLineAndGrowthPastASegmentAWarning) {
    EXPECT_THAT(refusal("put", {"gamemodes", file("bad.lua", "x = 1\nif")}),
                HasSubstr("bad.lua: syntax error at line 2"));
    EXPECT_THAT(refusal("cat", {"gamemode"}), HasSubstr("Did you mean gamemodes"));
    EXPECT_THAT(succeed("put", {"gamemodes", file("big.lua", "x = '" + std::string(1 << 20, 'a') + "'")}).err,
                HasSubstr("untried in the game"));
    succeed("verify");
}

TEST_F(Scripts, SourceKeepsItsEncodingAndItsSize) {
    game = root / "pip";
    succeed("demo", {"--pip"});
    const std::string before = succeed("cat", {"outfits"}).out;
    const std::string saved = replaceAll(decodeText(asBytes(before)), "\r\n", "\n");
    succeed("put", {"outfits", file("utf8.lua", saved + "x = 1")});
    const std::string after = succeed("cat", {"outfits"}).out;
    EXPECT_EQ(after.size(), before.size());
    EXPECT_EQ(after.substr(0, 50), before.substr(0, 50));
    EXPECT_THAT(refusal("put", {"outfits", file("long.lua", saved + "x" + std::string(500, 'x') + "()")}),
                HasSubstr("bytes are missing"));
    succeed("put", {"outfits", file("long.lua", saved + "y = 2 --" + std::string(500, 'x'))});
    EXPECT_THAT(succeed("cat", {"outfits"}).out, HasSubstr(std::string(500, 'x')));
}

TEST_F(Scripts, GrepSearchesDecompiledTextAndHashesHaveTheirNames) {
    EXPECT_EQ(succeed("grep", {"addcombo", "--json"}).json().size(), 8U);
    EXPECT_THAT(succeed("grep", {"HASH:\"PartyHat\""}).out, HasSubstr("hatbonus:"));
    EXPECT_EQ(run("grep", {"nowhere"}).code, 1);
    for (const char* stage : {"jumps", "tree", "names"})
        EXPECT_THAT(succeed("cat", {"hatbonus", "--stage", stage}).out,
                    HasSubstr(stage[0] == 'j' ? "test, to" : "(if"));
}

}  // namespace lupatch::test
