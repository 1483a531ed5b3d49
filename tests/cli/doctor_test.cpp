#include "support/sandbox.h"

namespace lupatch::test {
namespace {

using Doctor = SampleGame;

Json figureOf(const Json& report, std::string_view what) {
    for (const Json& figure : report["figures"]) {
        if (figure["what"].get<std::string>().starts_with(what)) return figure;
    }
    return {};
}

TEST_F(Doctor, PassesEveryTrialOnTheSampleAndWritesNothing) {
    const Json report = succeed("doctor", {"--json"}).json();
    for (const Json& trial : report["trials"]) {
        EXPECT_GT(trial["tried"], 0);
        EXPECT_EQ(trial["passed"], trial["tried"]);
    }
    EXPECT_EQ(figureOf(report, "insanity points")["found"], 12);
    EXPECT_EQ(figureOf(report, "copies of finishingscare")["agrees"], true);
    EXPECT_EQ(figureOf(report, "containers")["agrees"], false);
    EXPECT_TRUE(snapshot(game) == sampleGame());
    EXPECT_FALSE(pathExists(game / ".lupatch"));
}

TEST_F(Doctor, ComparesTheOriginalsAndShowsNoValue) {
    succeed("set", {"combo.3.multiplier=7777"});
    EXPECT_EQ(figureOf(succeed("doctor", {"--json"}).json(), "combo multipliers")["found"], 8);
    Disk::real().remove(game / ".lupatch" / "history.json");
    const Outcome outcome = succeed("doctor", {"--json"});
    EXPECT_EQ(figureOf(outcome.json(), "combo multipliers")["found"], 7);
    EXPECT_THAT(outcome.out + succeed("doctor").out, Not(HasSubstr("7777")));
}

TEST_F(Doctor, NamesDamagedFilesWithoutPathsOrScriptText) {
    Bytes cut = sampleGame().at("lu/global.lu");
    cut.resize(cut.size() - 9);
    putFiles(game, {{"private name/cut.lu", cut},
                    {"lu/text.lu", containerWith({{"hidden", "x = 1 \"secret words\""}}, {.format = lu::Format::Luh})},
                    {".lupatch/history.json", toBytes("{")}});
    for (const Outcome& outcome : {run("doctor"), run("doctor", {"--json"})}) {
        EXPECT_EQ(outcome.code, 1);
        EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr("cut.lu"), HasSubstr("text.lu"), HasSubstr("the history")));
        for (const char* kept : {"private name", "lupatch-test", "secret", "hidden"})
            EXPECT_THAT(outcome.out + outcome.err, Not(HasSubstr(kept)));
    }
}

TEST_F(Doctor, KnowsTheSequelAndTakesKanoRules) {
    putFiles(root / "pip", samples::panicInParadise());
    putFiles(root / "kano", samples::kanoRules());
    game = root / "pip";
    EXPECT_EQ(succeed("doctor", {"--json"}).json()["compared_with"], "Panic in Paradise");
    game = root / "kano";
    const Json report = succeed("doctor", {"--json"}).json();
    EXPECT_TRUE(report["compared_with"].is_null());
    EXPECT_GT(report["trials"]["values_edited"]["passed"], 100);
}

}  // namespace
}  // namespace lupatch::test
