#include "base/encoding.h"
#include "base/text.h"
#include "support/reference_data.h"
#include "support/sandbox.h"

namespace lupatch::test {

class Kano : public Sandbox {
protected:
    Kano() { putFiles(game, samples::kanoRules()); }

    Json scored(const std::string& profile) const { return succeed("score", {"--profile", profile, "--json"}).json(); }
};

TEST_F(Kano, GivesTheWorkedExampleFromAFileOrAFolder) {
    const Json result = scored(at("game/profile.json"));
    EXPECT_EQ(result["xp"], 56);
    EXPECT_EQ(result["level"], 1);
    EXPECT_THAT(result["unlocked"].dump(), HasSubstr("badges.number.5_challenges"));
    file("me/apps/make-snake/state.json", Json::parse(readTextFile(game / "profile.json"))["make-snake"].dump());
    EXPECT_EQ(scored(at("me")), result);
    EXPECT_THAT(succeed("score", {"--profile", at("me")}).out, HasSubstr("make-snake level: 5 of 9"));
}

TEST_F(Kano, EachAwardIsTruncatedAndALevelMayBeText) {
    putFiles(game, {{"xp.json", toBytes(R"({"a": {"level": {"1": 5.9, "2": 5.9, "3": 100}},
                                            "b": {"groups": {"g": {"1": 1.5, "2": 1.5}}, "multipliers": {"n": 0.5}}})")}});
    EXPECT_EQ(scored(file("p.json", R"({"a": {"level": 2}})"))["xp"], 10);
    EXPECT_EQ(scored(file("p.json", R"({"a": {"level": " 2"}})"))["xp"], 10);
    EXPECT_EQ(scored(file("p.json", R"({"b": {"groups": {"g": {"challengeNo": "2"}}, "n": 6}})"))["xp"], 5);
}

TEST_F(Kano, AnAppNeverPlayedHasLevelZeroAndOnlyTruePushesBack) {
    const std::string late = R"("operation": "each_greater", "targets": [["computed", "num_offline_badges", 0]])";
    const std::string rules =
        fmt::format(R"({{"idle": {{"operation": "each_greater", "targets": [["never", "level", 0]]}},
                         "yes": {{{0}, "push_back": true}}, "one": {{{0}, "push_back": 1}}}})",
                    late);
    putFiles(game, {{"badges/edge.json", toBytes(rules)}});
    const std::vector<std::string> unlocked = scored(file("p.json", "{}"))["unlocked"];
    EXPECT_THAT(unlocked, Contains("badges.edge.idle"));
    EXPECT_THAT(unlocked, Contains("badges.edge.yes"));
    EXPECT_THAT(unlocked, Not(Contains("badges.edge.one")));
}

TEST_F(Kano, AnEditChangesOnlyThatNumbersCharacters) {
    const std::string text = "\r\n{ \"1\":0,\t\"2\" : 1.5E2, \"3\": 300 }";
    for (const TextForm form : {TextForm{}, {Encoding::Utf8, true}, {Encoding::Utf16Little, true}}) {
        putFiles(game, {{"levels.json", encodeText(text, form)}});
        succeed("set", {"levels.3=1000"});
        EXPECT_EQ(readFile(game / "levels.json"), encodeText(replaceAll(text, "300", "1000"), form));
        succeed("undo");
    }
    EXPECT_EQ(get("xp.make-snake.multipliers.total_score"), "0.0001");
}

TEST_F(Kano, APatternLeavesTheMarkerForTheTopLevelAlone) {
    succeed("set", {"badges.*=old*2"});
    EXPECT_EQ(get("badges.general.pong_pro"), "-1");
    EXPECT_EQ(get("badges.in_game.pong_painter"), "4");
}

TEST_F(Kano, CheckFindsWhatNoProfileReaches) {
    EXPECT_THAT(succeed("check").out, HasSubstr("no profile can reach environments.all.space"));
    EXPECT_THAT(succeed("set", {"badges.in_game.pong_painter=17"}).err, HasSubstr("16 of 17"));
    EXPECT_THAT(succeed("set", {"avatars.gumps.gumps_1=9"}).err, HasSubstr("8 of 9"));
    succeed("set", {"levels.3=100"});
    EXPECT_EQ(run("check").code, 1);
}

TEST_F(Kano, MalformedFilesAreNamedWithTheirLineOrKey) {
    EXPECT_THAT(refusal("score", {"--profile", file("p.json", R"({"make-pong": {"level": "x"}})")}),
                HasSubstr("p.json: 'level' of make-pong"));
    EXPECT_THAT(refusal("score", {"--profile", file("p.json", "{\n,")}), HasSubstr("line 2"));
    for (const auto& [name, text, cause] :
         {std::tuple("xp.json", R"({"a": {"level": {"1": "5"}}})", "xp.json: 'a': 'level': '1': expected a number"),
          {"levels.json", "{\n\"1\": 0,\n}", "line 3"},
          {"badges/x.json", R"({"r": {"operation": "any"}})", "'r': 'operation'"}}) {
        putFiles(game, {{name, toBytes(std::string_view(text))}});
        EXPECT_THAT(refusal("score", {"--profile", at("game/profile.json")}), HasSubstr(cause));
    }
}

TEST_F(Kano, AgreesWithKanosOwnCodeOnEveryReferenceCase) {
    SKIP_WITHOUT_REFERENCE_DATA();
    const std::string cases = readTextFile(referenceData() / "kano" / "cases.jsonl");
    EXPECT_EQ(splitLines(cases).size(), 40U);
    for (const std::string_view line : splitLines(cases)) {
        const Json expected = Json::parse(line);
        game = referenceData() / "kano" / expected["rules"].get<std::string>();
        const Json result = scored(file("p.json", expected["profile"].dump()));
        for (const char* key : {"xp", "level", "unlocked"}) EXPECT_EQ(result[key], expected[key]) << line;
    }
}

}  // namespace lupatch::test
