#include <random>

#include "base/encoding.h"
#include "base/text.h"
#include "support/sandbox.h"

namespace lupatch::test {

class Score : public SampleGame {
protected:
    Json scored(std::vector<std::string> arguments) const {
        arguments.emplace_back("--json");
        return succeed("score", arguments).json();
    }

    static std::vector<std::string> randomEdits(std::mt19937& random) {
        return {fmt::format("insane.*=round(old*{}/7)", 1 + random() % 30),
                fmt::format("finishingscare={}", 1 + random() % 900),
                fmt::format("combo.{}.multiplier={}", 1 + random() % 8, 1 + random() % 120)};
    }

    std::string rampage = at("game/plays/rampage.play");
};

TEST_F(Score, GivesTheWorkedExample) {
    const Json result = scored({"--play", at("game/plays/first-steps.play"), "--level", "ep1_story", "--grades", "1"});
    EXPECT_EQ(result["total"], 111000);
    EXPECT_EQ(result["multiplier"], 100);
    EXPECT_EQ(result["unlocked"].dump(),
              R"(["rules.ep1_story.needs.gate_factory","rules.ep1_story.needs.bridge_disco_factory"])");
    EXPECT_EQ(result["thresholds"][1]["step"], 3);
    EXPECT_EQ(result["medal"], "bronze");
}

TEST_F(Score, FollowsEachAssumption) {
    EXPECT_EQ(scored({"insane.normal", "x2", "--gain", "0.05"})["total"], 3000);
    EXPECT_EQ(scored({"insane.normal", "reset", "insane.normal"})["total"], 2000);
    EXPECT_EQ(scored({"insane.normal", "wait 10", "insane.normal", "--decay", "80"})["total"], 6000);
    EXPECT_EQ(scored({"insane.normal", "wait", "20", "insane.normal", "--decay", "extra"})["total"], 11000);
    EXPECT_EQ(scored({"insane.normal*2", "--bonus", "insane"})["total"], 2000);
    EXPECT_EQ(scored({"rules.ep1_story.gate_opened x2", "--not-bonus", "rules.*"})["total"], 26000);
}

TEST_F(Score, AddsUpInFloats) {
    EXPECT_EQ(
        scored({"rules.ep1_story.gate_opened", "x1000000000", "--set", "rules.ep1_story.gate_opened=4097"})["total"],
        137438953472);
}

TEST_F(Score, ShowsTheOriginalBesideAndSaysWhichCopyItUsed) {
    succeed("set", {"finishingscare=700", "--only", "copbear"});
    EXPECT_THAT(succeed("score", {"finishingscare"}).err, HasSubstr("used 500.0 from lu/agentbear.lu"));
    EXPECT_THAT(succeed("score", {"finishingscare", "--only", "copbear"}).out, HasSubstr("Total: 700 (original: 500)"));
    EXPECT_EQ(scored({})["awards"][1]["earned"].dump(), "[2000,4000,10000,20000,50000,100000,150000,200000]");
}

TEST_F(Score, TryingAnEditEqualsShippingIt) {
    std::mt19937 random(4);
    for (int round = 0; round < 6; ++round) {
        const std::vector<std::string> edits = randomEdits(random);
        const Json tried =
            scored({"--play", rampage, "--steps", "--set", edits[0], "--set", edits[1], "--set", edits[2]});
        succeed("set", edits);
        EXPECT_EQ(scored({"--play", rampage, "--steps"}), tried);
    }
}

TEST_F(Score, BalanceKeepsEachThresholdsStep) {
    EXPECT_THAT(succeed("balance", {"--play", rampage}).out, HasSubstr("Nothing to change"));
    std::mt19937 random(5);
    for (int round = 0; round < 6; ++round) {
        succeed("set", randomEdits(random));
        succeed("balance", {"--play", rampage, "--apply"});
        for (const auto& [level, grades] : {std::pair("ep1_story", "1"), {"ep2_story", "2"}}) {
            const Json result = scored({"--play", rampage, "--level", level, "--grades", grades});
            ASSERT_EQ(result["thresholds"].size(), 6U);
            for (size_t i = 0; i < 6; ++i)
                EXPECT_EQ(result["thresholds"][i]["step"], result["original"]["thresholds"][i]["step"]);
        }
        succeed("check");
    }
}

TEST_F(Score, APlayReadsTheSameHoweverItIsSaved) {
    // Long enough to be read in several pieces.
    std::string text = "# caf\xC3\xA9\r\n\r\n";
    for (int i = 0; i < 4000; ++i) text += i % 3 == 0 ? "Insane.Cop\t x2 \r\n" : "reset\r";
    text += "2x healthpickup";
    const Json expected = scored({"--play", file("clean.play", text)});
    for (const TextForm form : {TextForm{Encoding::Utf8, true},
                                {Encoding::Utf16Little, true},
                                {Encoding::Utf16Big, false},
                                {Encoding::Windows1252}}) {
        EXPECT_EQ(scored({"--play", file("saved.play", asText(encodeText(text, form)))}), expected);
        EXPECT_THAT(refusal("score", {"--play", file("saved.play", asText(encodeText(text + "\nwait", form)))}),
                    HasSubstr("line 4004"));
    }
}

TEST_F(Score, ABrokenLineIsNamed) {
    for (const auto& [line, cause] : {std::pair("insane.cpo", "Did you mean insane.cop"),
                                      {"wait 1,5", "seconds"},
                                      {"insane.cop x0", "repeat count"},
                                      {"insane.cop x2 x3", "repeat count"},
                                      {"combo.max", "no award"},
                                      {"insane", "ambiguous"},
                                      {"librarygameevents.time_left", "computed"},
                                      {"version 2", "newer"}}) {
        EXPECT_THAT(refusal("score", {"--play", file("bad.play", std::string("reset\n") + line)}),
                    AllOf(HasSubstr("bad.play: line 2"), HasSubstr(cause)));
    }
    EXPECT_THAT(refusal("score", {"reset", "--level", "ep1_stroy"}), HasSubstr("Did you mean ep1_story"));
}

TEST_F(Score, CheckTellsErrorsFromWarningsAndSetStillShips) {
    EXPECT_EQ(succeed("check", {"--json"}).json().size(), 0U);
    for (const auto& [edit, code, cause] : {std::tuple("combo.3.threshold=10", 1, "out of order"),
                                            {"grade.2.gold=1", 1, "out of order"},
                                            {"combo.max=2000", 1, "above combo.max"},
                                            {"insane.cop=-5", 0, "negative"},
                                            {"insane.cop=2e7", 0, "exact range"}}) {
        EXPECT_THAT(succeed("set", {edit}).err, HasSubstr(cause));
        const Outcome outcome = run("check");
        EXPECT_EQ(outcome.code, code);
        EXPECT_THAT(outcome.out, HasSubstr(cause));
        EXPECT_EQ(succeed("set", {"healthpickup=old+1"}).err, "");
        succeed("restore");
    }
}

TEST_F(Score, CheckSeesAFaultInAnyOneCopy) {
    const Bytes& global = sampleGame().at("lu/global.lu");
    putFiles(game, {{"lu/second.lu", global}, {"lu/third.lu", global}});
    EXPECT_THAT(succeed("set", {"combo.3.threshold=10", "--only", "third"}).err, HasSubstr("differ"));
    EXPECT_EQ(run("check").code, 1);
}

}  // namespace lupatch::test
