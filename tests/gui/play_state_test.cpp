#include "state/play_state.h"

#include "score/campaign.h"
#include "support/sandbox.h"

namespace lupatch::test {

using PlayStateTest = SampleGame;

TEST_F(PlayStateTest, TheFirstPlayHasTheBonusesOfTheChosenLevelOnly) {
    gui::PlayState state;
    state.load(load(), false);
    for (const std::string level : {"ep1_story", "ep1_cha1"}) {
        state.chooseLevel(level);
        std::set<std::string> levels;
        for (const score::PlayStep& step : state.play()) {
            if (step.event.starts_with("rules.")) levels.insert(step.event.substr(6, step.event.find('.', 6) - 6));
        }
        EXPECT_THAT(levels, ElementsAre(level));
    }
}

TEST_F(PlayStateTest, ThePlayItsUndoAndTheLevelOutliveTheGameObject) {
    gui::PlayState state;
    state.load(load(), false);
    const score::Play mine = score::parsePlayLine("insane.cop x3");
    state.setPlay(mine);
    state.chooseMedals(state.rules().gradeSets.front().name);
    state.chooseLevel("ep1_cha1");
    state.setPlay({});
    state.load(load(), true);
    state.undo();
    EXPECT_EQ(state.play(), mine);
    EXPECT_EQ(state.options().level, "ep1_cha1");
    EXPECT_EQ(state.options().grades, "");
}

TEST_F(PlayStateTest, RescoringACampaignEqualsScoringItAfresh) {
    gui::PlayState state;
    state.load(load(), false);
    const Game& loaded = *state.game();
    Edits edits;
    const auto start = [&] { return score::PlayRun(state.rules(), {loaded, edits}, {}); };
    const auto resultsOf = [](const score::Campaign& campaign) {
        std::vector<std::string> results = campaign.summary();
        for (const score::CampaignLevel& level : campaign.levels) {
            for (const score::CampaignGoal& goal : level.goals)
                results.push_back(
                    fmt::format("{} {} {}", goal.needs, goal.step.value_or(0), goal.originalStep.value_or(0)));
        }
        return results;
    };
    score::PlayRun first = start();
    score::Campaign kept = score::scoreCampaign(first, state.steps());
    for (const auto& [name, amount] : {std::pair("insane.normal", 1.0), {"grade.ep1_story.platinum", 9e12}}) {
        const std::vector<std::string> before = resultsOf(kept);
        for (const Copy& copy : requireCell(loaded, name).copies()) edits.set(copy, Number::decimal(amount));
        score::PlayRun again = start();
        score::rescoreCampaign(kept, again, state.steps());
        score::PlayRun afresh = start();
        EXPECT_EQ(resultsOf(kept), resultsOf(score::scoreCampaign(afresh, state.steps())));
        EXPECT_NE(resultsOf(kept), before);
    }
}

}  // namespace lupatch::test
