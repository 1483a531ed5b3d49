// A play's totals are the same in every level, so it is played once for each version of the game, past all goals.
#include "score/campaign.h"

#include <cmath>

#include "base/text.h"
#include "score/bear_tables.h"

namespace lupatch::score {
namespace {

constexpr double kStandsOutAt = 1.25;

/// The totals that are wanted, rising, each with the place for the step that first reaches it.
using StepsByTotal = std::vector<std::pair<double, std::optional<uint64_t>*>>;

void findSteps(Scorer scorer, const std::vector<Move>& moves, double Award::*points, StepsByTotal& steps) {
    auto next = steps.begin();
    const auto mark = [&](uint64_t step) {
        for (; next != steps.end() && reaches(scorer.total(), next->first); ++next) *next->second = step;
    };
    mark(0);
    for (uint64_t played = 0; played < kCampaignSteps;) {
        const Scorer::State atStart = scorer.state();
        for (const Move& move : moves) {
            if (move.step.type == PlayStep::Type::Wait) scorer.wait(move.step.seconds);
            if (move.step.type == PlayStep::Type::Reset) scorer.reset();
            for (uint64_t i = 1; move.award && i <= move.step.count && next != steps.end(); ++i) {
                const Scorer::State before = scorer.state();
                scorer.award(move.award->*points, move.award->isBonus, played + i);
                if (scorer.state() == before) break;
                mark(played + i);
            }
            played += move.step.stepCount();
        }
        if (next == steps.end() || scorer.state() == atStart) return;
    }
}

CampaignLevel campaignLevelOf(const PlayRun& run, const Reading& original, const Level& level) {
    CampaignLevel result{.name = level.name, .hasMedals = !level.medals.empty()};
    for (const auto* list : {&level.gates, &level.medals}) {
        for (const Cell& cell : *list) {
            if (const auto needs = run.reading().of(cell))
                result.goals.push_back({cell.home(), *needs, original.of(cell)});
        }
    }
    return result;
}

/// Gathers the geometric mean of how much sooner goals are reached.
struct PaceMean {
    double sum = 0;
    int count = 0;

    void add(const CampaignGoal& goal) {
        if (goal.step.value_or(0) == 0 || goal.originalStep.value_or(0) == 0) return;
        if (goal.step != goal.originalStep)
            sum += std::log(static_cast<double>(*goal.originalStep) / static_cast<double>(*goal.step));
        ++count;
    }
    std::optional<double> pace() const { return count == 0 ? std::nullopt : std::optional(std::exp(sum / count)); }
};

std::vector<CampaignLevel*> allLevelsOf(Campaign& campaign) {
    std::vector<CampaignLevel*> levels;
    for (auto* list : {&campaign.levels, &campaign.otherMedals}) {
        for (CampaignLevel& level : *list) levels.push_back(&level);
    }
    return levels;
}

/// Finds the step of each goal in the game as it is now, or else in the original.
void findStepsOfGoals(Campaign& campaign, const PlayRun& run, const std::vector<Move>& moves, bool inOriginal) {
    StepsByTotal steps;
    for (CampaignLevel* level : allLevelsOf(campaign)) {
        for (CampaignGoal& goal : level->goals) {
            if (!inOriginal) {
                goal.step.reset();
                steps.emplace_back(goal.needs, &goal.step);
            } else if (goal.originalNeeds) {
                steps.emplace_back(*goal.originalNeeds, &goal.originalStep);
            }
        }
    }
    std::ranges::sort(steps, {}, &StepsByTotal::value_type::first);
    findSteps(inOriginal ? run.original() : run.now(), moves, inOriginal ? &Award::originalPoints : &Award::points,
              steps);
}

void sumUp(Campaign& campaign) {
    campaign.lost.clear();
    campaign.neverReached.clear();
    campaign.standouts.clear();
    PaceMean ofGame;
    for (CampaignLevel* level : allLevelsOf(campaign)) {
        PaceMean ofLevel;
        for (const CampaignGoal& goal : level->goals) {
            ofLevel.add(goal);
            ofGame.add(goal);
            if (!goal.step) (goal.originalStep ? campaign.lost : campaign.neverReached).push_back(goal.cell.name());
        }
        level->pace = ofLevel.pace();
    }
    campaign.pace = ofGame.pace();
    const auto distance = [&](const CampaignLevel& level) {
        return level.pace ? std::max(*level.pace / *campaign.pace, *campaign.pace / *level.pace) : 1;
    };
    for (const CampaignLevel& level : campaign.levels) {
        if (distance(level) >= kStandsOutAt) campaign.standouts.push_back(level);
    }
    std::ranges::stable_sort(campaign.standouts, std::greater(), distance);
}

}  // namespace

std::string paceText(double pace) {
    if (std::abs(pace - 1) < 0.005) return "as fast as before";
    return pace > 1 ? fmt::format("{:.2f} times faster", pace) : fmt::format("{:.2f} times slower", 1 / pace);
}

std::vector<std::string> Campaign::summary() const {
    std::vector<std::string> lines;
    lines.push_back(pace ? fmt::format("With this play the game is {}.", paceText(*pace))
                         : "The play reaches nothing in both versions, so their pace cannot be compared.");
    std::vector<std::string> unusual;
    for (const CampaignLevel& level : standouts)
        unusual.push_back(fmt::format("{} ({})", level.name, paceText(level.pace.value_or(1))));
    if (!unusual.empty()) lines.push_back(fmt::format("Levels that stand out: {}.", listSome(unusual)));
    if (!lost.empty()) lines.push_back(fmt::format("No longer reached: {}.", listSome(lost, 12)));
    if (!neverReached.empty()) lines.push_back(fmt::format("Reached in neither version: {}.", listSome(neverReached)));
    std::vector<std::string> withoutMedals;
    for (const CampaignLevel& level : levels) {
        if (!level.hasMedals) withoutMedals.push_back(level.name);
    }
    if (!withoutMedals.empty())
        lines.push_back(fmt::format("The scripts do not show which medals belong to {}.", listSome(withoutMedals)));
    lines.push_back(fmt::format("The play has {}, and is repeated as needed up to a limit of {} steps.",
                                counted(stepsOfPlay, "step"), kCampaignSteps));
    return lines;
}

Campaign scoreCampaign(PlayRun& run, const ForEachStep& forEachStep) {
    const std::vector<Move> moves = run.movesOf(forEachStep);
    const BearTables& tables = run.rules().tables();
    if (tables.levels().empty()) fail("this game has no level with gates, bridges or medals");
    const Reading original = run.reading().original();
    Campaign campaign;
    for (const Move& move : moves) campaign.stepsOfPlay += move.step.stepCount();
    for (const Level& level : tables.levels()) campaign.levels.push_back(campaignLevelOf(run, original, level));
    for (const CellSet& set : tables.otherMedals())
        campaign.otherMedals.push_back(campaignLevelOf(run, original, {set.name, {}, set.cells}));

    findStepsOfGoals(campaign, run, moves, false);
    findStepsOfGoals(campaign, run, moves, true);
    campaign.choseCopies = !run.reading().notes().empty();
    sumUp(campaign);
    return campaign;
}

void rescoreCampaign(Campaign& campaign, PlayRun& run, const ForEachStep& forEachStep) {
    const std::vector<Move> moves = run.movesOf(forEachStep);
    for (CampaignLevel* level : allLevelsOf(campaign)) {
        for (CampaignGoal& goal : level->goals) goal.needs = run.reading().of(goal.cell).value_or(goal.needs);
    }
    if (campaign.choseCopies || !run.reading().notes().empty()) {
        campaign = scoreCampaign(run, [&](const TakeStep& take) {
            for (const Move& move : moves) take(move.step);
        });
        return;
    }
    findStepsOfGoals(campaign, run, moves, false);
    sumUp(campaign);
}

}  // namespace lupatch::score
