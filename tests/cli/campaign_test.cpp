// Levels, score events, the campaign, balancing with intent, and the fit, on a game that is small enough to work by
// hand.
#include <cmath>
#include <random>

#include "app/scoring.h"
#include "base/text.h"
#include "support/sandbox.h"
#include "tables/names.h"

namespace lupatch::test {

class SmallCampaign : public Sandbox {
protected:
    SmallCampaign() {
        const std::string ladder = R"(
engine.HazingScoreMgr_AddCombo(1, 0.0, 2.0)
engine.HazingScoreMgr_AddCombo(2, 100.0, 10.0)
engine.HazingScoreMgr_AddCombo(5, 300.0, 50.0)
engine.HazingScoreMgr_SetMaxComboScore(500.0))";
        const std::string events = R"(
AddScoreEventDefinition(SCORE_POKE, GROUP, 100.0, 1)
AddScoreEventDefinition(SCORE_SMASH, GROUP, 230.0, 2)
AddScoreEventDefinition(SCORE_WAVE, GROUP, 35.0, 3))";
        const std::string medals = R"(
local set = engine.GradeScore()
set:AddGradeScore(engine.eBRONZE_GRADE, 400)
set:AddGradeScore(engine.eSILVER_GRADE, 600)
set:AddGradeScore(engine.eGOLD_GRADE, 900)
set:AddGradeScore(engine.ePLATINE_GRADE, 1200)
local mode = engine.GameMode_Create(1, "Ep1Story")
mode:SetGradeScoreAttribute(set)
local spareScores = engine.GradeScore()
spareScores:AddGradeScore(engine.eBRONZE_GRADE, 100))";
        const std::string story = R"(
gGameEvents:SetGatePointRequired(GATE_A, 300)
gGameEvents:SetBridgePointRequired(BRIDGE_B, 1000.0))";
        const std::string bears = R"(
COPCURLY = NPCDef("curly", 1, JOCK, LOW, COP, 1, false, {0.5, 0.5, 1.0}, 300, 500, 1.5, {0.2, 0.5, 0.7}, "gruff", ""))";
        const std::string hats = R"(
function Wear(bear, hat)
  if hat == 0x12345678 then bear:SetBaseHitPoints(300) bear:SetRemainingHitPoints(300)
  elseif hat == 0x23456789 then bear:SetBaseHitPoints(350) bear:SetRemainingHitPoints(250)
  elseif hat == 0x3456789a then bear:SetBaseHitPoints(400) bear:SetRemainingHitPoints(260) end
end)";
        putFiles(game,
                 {{"global.lu", containerWith({{"scoremanager", ladder},
                                               {"scoreevents", events},
                                               {"gamemodes", medals},
                                               {"ep1_story_rules", story},
                                               {"ep1_cha1_rules", "gGameEvents:SetGatePointRequired(GATE_C, 100)"},
                                               {"naughtyisland_npcs", bears},
                                               {"ep1cha1_npcs", "COPCURLY.maxHP = 360"},
                                               {"hatbonus", hats}})}});
    }

    Json scored(std::vector<std::string> arguments) const {
        arguments.emplace_back("--json");
        return succeed("score", arguments).json();
    }

    static std::string column(const Json& thresholds, const char* key) {
        Json values = Json::array();
        for (const Json& threshold : thresholds) values.push_back(threshold.at(key));
        return values.dump();
    }

    std::string storyNeeds() const { return column(scored({"reset", "--level", "ep1_story"})["thresholds"], "needs"); }
    Outcome balance() const { return succeed("balance", {"--play", play, "--apply"}); }

    // The totals are 100 and 300 at steps 1 and 2, then 400 and 600 at steps 4 and 5, and so on.
    std::string play = file("short.play", "event.poke x2\nseen 300\nreset\n");
    std::string gate = "rules.ep1_story.needs.gate_a";
};

TEST_F(SmallCampaign, ALevelBringsItsMedalsUnlessOthersAreChosen) {
    const Json result = scored({"event.poke", "x3", "--level", "Ep1Story"});
    EXPECT_EQ(result["total"], 500);
    EXPECT_EQ(result["medal"], "bronze");
    EXPECT_EQ(column(result["thresholds"], "step"), "[2,null,3,null,null,null]");
    EXPECT_EQ(result["thresholds"][2]["cell"], "grade.ep1_story.bronze");
    EXPECT_THAT(result["assumptions"].get<std::string>(), HasSubstr("an event's points are argument 3"));
    EXPECT_EQ(column(scored({"reset", "--level", "ep1_story", "--grades", "2"})["thresholds"], "needs"),
              "[300,1000,100]");
    EXPECT_THAT(succeed("score", {"reset", "--level", "ep1challenge1"}).err,
                HasSubstr("do not show which medals belong to ep1_cha1"));
    EXPECT_EQ(scored({"event.poke", "x3", "--bonus", "event.poke"})["total"], 300);
}

TEST_F(SmallCampaign, TheCampaignGivesTheStepsWorkedByHand) {
    // With 200 points, the totals are 200, 600, 800 and 1200 at steps 1, 2, 4 and 5.
    const Json result = scored({"--play", play, "--campaign", "--set", "event.poke.points=200", "--set",
                                "rules.ep1_cha1.needs.gate_c=1000000000"});
    ASSERT_EQ(column(result["levels"], "level"), R"(["ep1_cha1","ep1_story"])");
    EXPECT_EQ(column(result["levels"][0]["thresholds"], "original_step"), "[1]");
    EXPECT_EQ(column(result["levels"][0]["thresholds"], "step"), "[null]");
    EXPECT_EQ(column(result["levels"][1]["thresholds"], "original_step"), "[2,10,4,5,8,11]");
    EXPECT_EQ(column(result["levels"][1]["thresholds"], "step"), "[2,5,2,2,5,5]");
    EXPECT_EQ(column(result["other_medals"][0]["thresholds"], "step"), "[1]");
    EXPECT_EQ(result["lost"].dump(), R"(["rules.ep1_cha1.needs.gate_c"])");
    EXPECT_NEAR(result["pace"].get<double>(), std::pow(2 * 2 * 2.5 * 1.6 * 2.2, 1.0 / 7), 1e-9);
}

TEST_F(SmallCampaign, TheCampaignNamesTheLevelThatStandsOut) {
    // The gate moves from step 1 to step 4. Among eight thresholds, that makes the game 4^(1/8) times slower.
    EXPECT_THAT(
        succeed("score", {"--play", play, "--campaign", "--set", "rules.ep1_cha1.needs.gate_c=400"}).out,
        AllOf(HasSubstr("the game is 1.19 times slower"), HasSubstr("stand out: ep1_cha1 (4.00 times slower).")));
    EXPECT_THAT(succeed("score", {"seen", "0", "--campaign"}).out, HasSubstr("reaches nothing"));
}

TEST_F(SmallCampaign, BalanceKeepsTheUsersTenthAndASecondRunChangesNothing) {
    succeed("set", {"event.poke.points=200", gate + "=330"});
    balance();
    EXPECT_EQ(storyNeeds(), "[660,2000,800,1200,1800,2400]");
    EXPECT_EQ(requireCell(*load(), gate).use().value.kind(), Kind::Integer);
    EXPECT_EQ(requireCell(*load(), "rules.ep1_story.needs.bridge_b").use().value.kind(), Kind::Decimal);
    EXPECT_THAT(balance().out, HasSubstr("Nothing to change"));

    succeed("set", {"event.poke.points=250", "grade.ep1_story.platinum=3600"});
    balance();
    EXPECT_EQ(storyNeeds(), "[825,2500,1000,1500,2250,4500]");
    EXPECT_THAT(balance().out, HasSubstr("Nothing to change"));
    succeed("undo");
    balance();
    EXPECT_EQ(storyNeeds(), "[825,2500,1000,1500,2250,4500]");

    succeed("restore");
    succeed("set", {"event.poke.points=200", gate + "=360"});
    balance();
    EXPECT_EQ(storyNeeds(), "[720,2000,800,1200,1800,2400]");
}

TEST_F(SmallCampaign, BalanceKeepsMedalsInOrder) {
    succeed("set", {"event.poke.points=200", "grade.ep1_story.bronze=700"});
    EXPECT_THAT(succeed("balance", {"--play", play, "--level", "ep1_story", "--apply"}).err,
                HasSubstr("stay in order"));
    EXPECT_EQ(storyNeeds(), "[600,2000,1400,1401,1800,2400]");
    EXPECT_EQ(get("rules.ep1_cha1.needs.gate_c"), "100");
    EXPECT_THAT(succeed("balance", {"--play", play, "--level", "ep1_story"}).out, HasSubstr("Nothing to change"));
}

TEST_F(SmallCampaign, ProposalsThatWereShippedAsEditsAreNotBalancedAgain) {
    succeed("set", {"event.poke.points=200", gate + "=330"});
    const WorkspacePointer workspace = openWorkspace();
    const auto propose = [&](const Edits& edits) {
        return proposeBalance(*workspace, workspace->game(), edits, {}, {},
                              [&](const score::TakeStep& take) { score::readPlay(toPath(play), take); });
    };
    const score::Balanced first = propose({});
    rememberProposals(*workspace, first);
    EXPECT_THAT(propose(first.edits).proposals, IsEmpty());
    std::vector<std::string> edits;
    for (const Copy& copy : first.edits.copies(workspace->game()))
        edits.push_back(copy.use->name + "=" + shownText(copy, first.edits));
    succeed("set", edits);
    EXPECT_EQ(storyNeeds(), "[660,2000,800,1200,1800,2400]");
    EXPECT_THAT(balance().out, HasSubstr("Nothing to change"));
}

TEST_F(SmallCampaign, AProposalThatWasAdjustedBeforeItShippedIsNotBalancedAgain) {
    succeed("set", {"event.poke.points=200"});
    const WorkspacePointer workspace = openWorkspace();
    rememberProposals(*workspace,
                      proposeBalance(*workspace, workspace->game(), {}, {}, {},
                                     [&](const score::TakeStep& take) { score::readPlay(toPath(play), take); }));
    succeed("set", {gate + "=660"});
    balance();
    EXPECT_EQ(storyNeeds(), "[660,2000,800,1200,1800,2400]");
}

TEST_F(SmallCampaign, AModThatWasBalancedByItsAuthorIsNotBalancedAgain) {
    succeed("set", {"event.poke.points=200"});
    balance();
    succeed("mod make", {at("double.lumod")});
    succeed("set", {"event.poke.points=400"});
    balance();
    const std::string withoutMod = storyNeeds();
    succeed("restore");
    fs::remove_all(game / ".lupatch");
    succeed("mod apply", {at("double.lumod")});
    EXPECT_THAT(balance().out, HasSubstr("Nothing to change"));
    succeed("set", {"event.poke.points=400"});
    balance();
    EXPECT_EQ(storyNeeds(), withoutMod);
}

TEST_F(SmallCampaign, ASeenTotalIsNoStepAndBadLinesAreNamed) {
    const Json result = scored({"event.poke", "seen", "150", "event.poke", "--steps"});
    EXPECT_EQ(result["seen"].dump(), R"([{"step":1,"seen":150,"total":100}])");
    EXPECT_EQ(column(result["steps"], "step"), "[1,2]");
    for (const auto& [line, cause] : {std::pair("seen lots", "plain number"),
                                      {"seen", "plain number"},
                                      {"seen 12,500", "no separators"},
                                      {"seen 12 500", "no separators"},
                                      {"seen 1e99", "plain number"},
                                      {"sen 100", "Did you mean seen"},
                                      {"event.smahs", "Did you mean event.smash"}}) {
        EXPECT_THAT(refusal("score", {"--play", file("bad.play", std::string("reset\n") + line), "--fit"}),
                    AllOf(HasSubstr("bad.play: line 2"), HasSubstr(cause)));
    }
    EXPECT_THAT(refusal("score", {"event.poke", "--fit"}), HasSubstr("nothing to fit"));
    EXPECT_THAT(refusal("balance", {"event.poke", "--level", "ep1_stroy"}), HasSubstr("Did you mean ep1_story"));
}

TEST_F(SmallCampaign, TheFitGivesTheRangesWorkedByHand) {
    // The second poke is doubled, so 100 x gain is from 100 up to 300. After ten seconds the third is not, so
    // 200 x gain - 10 x decay is below 100, which takes a decay above 10.
    const Json fit = scored({"event.poke x2 seen 300 wait 10 event.poke seen 400", "--fit"});
    EXPECT_EQ(fit["error"], 0);
    EXPECT_EQ(fit["gain_range"].dump(), "[1,3]");
    EXPECT_EQ(fit["decay_range"].dump(), "[10,1000000]");
    EXPECT_THAT(succeed("score", {"event.poke seen 100", "--fit"}).out, HasSubstr("settles nothing"));
    EXPECT_THAT(refusal("score", {"event.poke seen 100", "--fit", "--keep"}), HasSubstr("no fit to keep"));
    EXPECT_THAT(succeed("score", {"event.poke x2 seen 330", "--fit"}).out,
                AllOf(HasSubstr("No pair fits"), HasSubstr("by 30 points")));
}

TEST_F(SmallCampaign, AKeptFitIsUsedAndNamedUntilItIsForgotten) {
    succeed("score", {"event.poke x2 seen 600", "--fit", "--keep"});
    EXPECT_THAT(succeed("score", {"event.poke x2"}).out,
                AllOf(HasSubstr("Total: 600"), HasSubstr("gain and decay come from the fit")));
    EXPECT_THAT(succeed("balance", {"event.poke x2"}).out, HasSubstr("come from the fit"));
    EXPECT_THAT(succeed("score", {"event.poke x2", "--gain", "1"}).out,
                AllOf(HasSubstr("Total: 300"), HasSubstr("The decay comes from")));
    succeed("score", {"--forget-fit"});
    EXPECT_THAT(succeed("score", {"event.poke x2"}).out, AllOf(HasSubstr("Total: 300"), Not(HasSubstr("the fit"))));
}

TEST_F(SmallCampaign, PlaysMadeUnderHiddenAssumptionsAreFittedExactly) {
    const GamePointer loaded = load();
    const score::BearRules rules(*loaded);
    const Edits none;
    const score::Reading reading(*loaded, none);
    const std::array<std::string, 3> events = {"event.poke", "event.smash", "event.wave"};
    std::mt19937 random(18);
    for (int round = 0; round < 24; ++round) {
        const double gain = static_cast<double>(5 + random() % 120) / 100;
        std::optional<double> decay = static_cast<double>(random() % 400) / 10;
        if (round % 4 == 3) decay.reset();
        score::PlayRun truth(rules, reading, {{gain, decay}});
        score::Play recorded;
        // A few plays have long stretches between their totals, in which the regions multiply.
        const int stretch = round % 8 == 0 ? 40 : 3;
        for (int i = 1; i <= std::max(45, 3 * stretch); ++i) {
            const size_t draw = random() % 5;
            const std::string line = draw < events.size() ? events[draw] : fmt::format("wait {}", 1 + random() % 9);
            recorded.push_back(score::parsePlayLine(line).front());
            truth.apply(recorded.back());
            if (i % stretch == 0)
                recorded.push_back({.type = score::PlayStep::Type::Seen, .total = truth.now().total()});
        }
        SCOPED_TRACE(truth.options().assumptions.text() + "\n" + score::playText(recorded));
        score::PlayRun run(rules, reading, {});
        const score::Fit fit =
            score::fitAssumptions(run, [&](const score::TakeStep& take) { std::ranges::for_each(recorded, take); });
        EXPECT_EQ(fit.error, 0);
        EXPECT_TRUE(fit.isComplete && fit.settlesGain());
        for (const score::SeenTotal& total : fit.seen) EXPECT_EQ(total.model, total.seen);
        EXPECT_TRUE(fit.gainRange.low <= gain && gain <= fit.gainRange.high);
        EXPECT_TRUE(decay ? fit.decayRange && fit.decayRange->low <= *decay && *decay <= fit.decayRange->high
                          : fit.extraFits);
    }
}

TEST_F(SmallCampaign, CheckCoversBearsAndHats) {
    EXPECT_EQ(succeed("check", {"--json"}).json().size(), 0U);
    for (const auto& [edit, cause] : {std::pair("bear.curly.terrified_at=0.7", "do not rise"),
                                      {"bear.curly.health=500", "bear.curly.ep1_cha1.health (360) is that level's own"},
                                      {"hat.12345678.health=280", "starting health is above"}}) {
        EXPECT_THAT(succeed("set", {edit}).err, HasSubstr(cause));
        EXPECT_THAT(succeed("check").out, AllOf(HasSubstr(cause), HasSubstr("1 warning")));
        succeed("undo");
    }
    succeed("set", {"bear.*.health=old*2"});
    EXPECT_EQ(succeed("check", {"--json"}).json().size(), 0U);
}

}  // namespace lupatch::test
