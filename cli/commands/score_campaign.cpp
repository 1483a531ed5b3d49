// Prints a campaign and a fit.
#include "commands/common.h"
#include "commands/score_report.h"
#include "table.h"

namespace lupatch::cli {
namespace {

template <class Value>
Json jsonOrNull(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

Json campaignLevelsJson(const std::vector<score::CampaignLevel>& levels, const char* nameKey) {
    Json list = Json::array();
    for (const score::CampaignLevel& level : levels) {
        Json thresholds = Json::array();
        for (const score::CampaignGoal& goal : level.goals) {
            thresholds.push_back({{"name", goal.cell.use().name},
                                  {"needs", figureJson(goal.needs)},
                                  {"step", jsonOrNull(goal.step)},
                                  {"original_step", jsonOrNull(goal.originalStep)},
                                  {"original_needs", goal.originalNeeds ? figureJson(*goal.originalNeeds) : Json()}});
            if (!goal.cell.isLoose()) thresholds.back()["cell"] = goal.cell.name();
        }
        list.push_back({{nameKey, level.name}, {"thresholds", thresholds}, {"pace", jsonOrNull(level.pace)}});
    }
    return list;
}

void addCampaignRows(Table& table, const std::string& level, const std::vector<score::CampaignGoal>& goals) {
    const auto stepText = [](std::optional<uint64_t> step) { return step ? std::to_string(*step) : "never"; };
    for (const score::CampaignGoal& goal : goals) {
        const bool moved = goal.originalNeeds && *goal.originalNeeds != goal.needs;
        const Tint changed = goal.step ? Tint::Changed : Tint::Bad;
        table.add({level, goal.cell.name(), plainFigure(goal.needs), moved ? plainFigure(*goal.originalNeeds) : "",
                   stepText(goal.step), stepText(goal.originalStep)},
                  goal.step == goal.originalStep ? Tint::Plain : changed);
    }
}

Json fitRangeJson(Range range) {
    return Json::array({figureJson(range.low), figureJson(range.high)});
}

}  // namespace

void reportCampaign(Call& call, const score::Campaign& campaign, const std::string& assumptions) {
    if (call.has("--json")) {
        Json standouts = Json::array();
        for (const score::CampaignLevel& level : campaign.standouts) standouts.push_back(level.name);
        return call.console.json({{"levels", campaignLevelsJson(campaign.levels, "level")},
                                  {"other_medals", campaignLevelsJson(campaign.otherMedals, "grades")},
                                  {"pace", jsonOrNull(campaign.pace)},
                                  {"standouts", standouts},
                                  {"lost", campaign.lost},
                                  {"step_limit", score::kCampaignSteps},
                                  {"summary", campaign.summary()},
                                  {"assumptions", assumptions}});
    }
    if (!call.has("--total")) {
        Table table({"LEVEL", "THRESHOLD", ">NEEDS", ">NEEDED", ">STEP", ">ORIGINAL STEP"});
        for (const score::CampaignLevel& level : campaign.levels) addCampaignRows(table, level.name, level.goals);
        for (const score::CampaignLevel& set : campaign.otherMedals) addCampaignRows(table, "not shown", set.goals);
        table.print(call.console);
        call.console.line("");
    }
    for (const std::string& line : campaign.summary()) call.console.line("{}", line);
    call.console.line("{}", call.console.tinted(assumptions, Tint::Faint));
}

void reportFit(Call& call, const score::Fit& fit, const std::string& assumptions) {
    if (call.has("--json")) {
        return call.console.json({{"gain", figureJson(fit.gain)},
                                  {"decay", fit.decay ? figureJson(*fit.decay) : Json("extra")},
                                  {"error", figureJson(fit.error)},
                                  {"gain_range", fitRangeJson(fit.gainRange)},
                                  {"decay_range", fit.decayRange ? fitRangeJson(*fit.decayRange) : Json()},
                                  {"extra_fits", fit.extraFits},
                                  {"settles_gain", fit.settlesGain()},
                                  {"settles_decay", fit.settlesDecay()},
                                  {"complete", fit.isComplete},
                                  {"kept", call.has("--keep")},
                                  {"seen", seenJson(fit.seen)},
                                  {"summary", fit.summary()},
                                  {"assumptions", assumptions}});
    }
    if (!call.has("--total")) printSeen(call.console, fit.seen);
    for (const std::string& line : fit.summary()) call.console.line("{}", line);
    if (call.has("--keep")) {
        call.console.line("This pair is now kept for this game. --forget-fit drops it.");
    } else if (fit.settlesGain() || fit.settlesDecay()) {
        call.console.line("--keep makes this pair the default for this game.");
    }
    call.console.line("{}", call.console.tinted(assumptions, Tint::Faint));
}

}  // namespace lupatch::cli
