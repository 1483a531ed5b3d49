#include "views/campaign_panel.h"

#include "base/encoding.h"
#include "base/text.h"
#include "widgets/controls.h"

namespace lupatch::gui {
namespace {

using Goal = score::CampaignGoal;

constexpr std::array<std::string_view, 4> kMedalColumns = {"bronze", "silver", "gold", "platinum"};

bool needsHaveMoved(const Goal& goal) {
    return goal.originalNeeds && *goal.originalNeeds != goal.needs;
}

std::string needsText(const Goal& goal, std::string (*figure)(double)) {
    return needsHaveMoved(goal) ? figure(*goal.originalNeeds) + "→" + figure(goal.needs) : figure(goal.needs);
}

std::string figureInThousands(double amount) {
    if (std::abs(amount) < 1e4) return plainFigure(amount);
    return std::abs(amount) < 1e6 ? fmt::format("{:.4g}k", amount / 1e3) : fmt::format("{:.4g}M", amount / 1e6);
}

std::string stepsText(const Goal& goal) {
    const auto one = [](std::optional<uint64_t> step) { return step ? std::to_string(*step) : "never"; };
    return goal.step == goal.originalStep ? one(goal.step) : one(goal.originalStep) + "→" + one(goal.step);
}

ImVec4 colourOfSteps(const Goal& goal) {
    if (goal.step == goal.originalStep) return palette().faint;
    return goal.step ? palette().accent : palette().error;
}

ImVec4 colourOfNeeds(const Goal& goal) {
    return needsHaveMoved(goal) ? palette().pending : plainColour();
}

void drawGoalInBrief(const Goal& goal) {
    text(needsText(goal, figureInThousands), colourOfNeeds(goal));
    if (!goal.step && !goal.originalStep) return;
    ImGui::SameLine(0, em(0.4F));
    text("at " + stepsText(goal), colourOfSteps(goal));
}

}  // namespace

void CampaignPanel::evaluate() {
    const bool isSamePlay = play_ == state_.revision() && problem_.empty();
    edits_ = editor_.session->revision();
    play_ = state_.revision();
    problem_.clear();
    try {
        score::PlayRun run(state_.rules(), {*state_.game(), editor_.session->shown(), state_.preferred()},
                           {state_.options().assumptions});
        if (isSamePlay) {
            score::rescoreCampaign(campaign_, run, state_.steps());
        } else {
            campaign_ = score::scoreCampaign(run, state_.steps());
        }
    } catch (const Error& error) {
        problem_ = printable(error.what());
    }
}

const score::CampaignLevel& CampaignPanel::levelAt(size_t row) const {
    return row < campaign_.levels.size() ? campaign_.levels[row] : campaign_.otherMedals[row - campaign_.levels.size()];
}

size_t CampaignPanel::chosenRow() const {
    const auto rowIn = [](const std::vector<score::CampaignLevel>& levels, const std::string& name) {
        return static_cast<size_t>(std::ranges::find(levels, name, &score::CampaignLevel::name) - levels.begin());
    };
    const size_t set = rowIn(campaign_.otherMedals, state_.options().grades);
    if (set < campaign_.otherMedals.size()) return campaign_.levels.size() + set;
    return std::min(rowIn(campaign_.levels, state_.options().level), rowCount() - 1);
}

void CampaignPanel::drawSummary() const {
    if (state_.play().empty()) return faint("With no play, there are only the points to show.");
    std::string words = campaign_.pace ? "The game is " + score::paceText(*campaign_.pace) + "."
                                       : "The play reaches nothing in both versions.";
    if (!campaign_.standouts.empty())
        words += " " + counted(campaign_.standouts.size(), "level stands", "levels stand") + " out.";
    if (!campaign_.lost.empty())
        words += fmt::format(" {} no longer reached.", counted(campaign_.lost.size(), "goal is", "goals are"));
    text(words, campaign_.lost.empty() ? plainColour() : palette().error);
    if (ImGui::IsItemHovered()) tip(join(campaign_.summary(), "\n"));
}

void CampaignPanel::drawLevel(size_t row) {
    const score::CampaignLevel& level = levelAt(row);
    const bool isLevel = row < campaign_.levels.size();
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    if (selectable(printable(isLevel ? level.name : "medals " + level.name), row == cursor_.row(),
                   ImGuiSelectableFlags_SpanAllColumns)) {
        if (isLevel) {
            state_.chooseLevel(level.name);
        } else {
            state_.chooseMedals(level.name);
        }
    }
    const bool standsOut = std::ranges::count(campaign_.standouts, level.name, &score::CampaignLevel::name) != 0;
    const ImVec4 usual = level.pace == 1.0 ? palette().faint : palette().accent;
    cellText(level.pace ? fmt::format("×{:.2f}", *level.pace) : "", standsOut ? palette().pending : usual);
    for (const std::string_view medal : kMedalColumns) {
        ImGui::TableNextColumn();
        const auto goal = std::ranges::find_if(level.goals, [&](const Goal& one) {
            return one.cell.use().role == Role::Grade && score::medalOf(one.cell) == medal;
        });
        if (goal != level.goals.end()) drawGoalInBrief(*goal);
    }
    ImGui::TableNextColumn();
    // There is room for each gate's points only if they have moved.
    for (const Goal& goal : level.goals) {
        if (goal.cell.use().role == Role::Grade) continue;
        if (needsHaveMoved(goal)) {
            drawGoalInBrief(goal);
        } else {
            text("at " + stepsText(goal), colourOfSteps(goal));
        }
        ImGui::SameLine(0, em(1));
    }
}

void CampaignPanel::drawLevels() {
    if (!beginTable("levels", {{"Level", 6.2F},
                               {"Pace", 3},
                               {"Bronze", -1},
                               {"Silver", -1},
                               {"Gold", -1},
                               {"Platinum", -1},
                               {"Gates and bridges", -1.05F}}))
        return;
    const float rowHeight = em(1) + 2 * ImGui::GetStyle().CellPadding.y;
    if (cursor_.row() != chosenRow()) cursor_.moveTo(chosenRow());
    cursor_.scrollIntoView(rowHeight, rowHeight);
    forVisibleRows(rowCount(), [&](size_t row) { drawLevel(row); });
    ImGui::EndTable();
}

void CampaignPanel::drawChosenLevel() {
    const std::vector<Goal>& goals = levelAt(chosenRow()).goals;
    if (beginTable("goals", {{"In this level", -1.2F}, {"Points", -1.25F}, {"At step", -0.6F}},
                   -ImGui::GetTextLineHeightWithSpacing())) {
        forVisibleRows(goals.size(), [&](size_t row) {
            const Goal& goal = goals[row];
            ImGui::TableNextRow();
            ImGui::TableNextColumn();
            if (selectable(printable(score::medalOf(goal.cell)), false, ImGuiSelectableFlags_SpanAllColumns))
                editor_.destination = ToCell{goal.cell.name()};
            cellText(needsText(goal, plainFigure), colourOfNeeds(goal));
            cellText(stepsText(goal), colourOfSteps(goal));
        });
        ImGui::EndTable();
    }
    faint("Original→edited. A click goes to the cell.");
}

void CampaignPanel::draw() {
    level_.draw();
    if (state_.options().level.empty()) return;
    if (edits_ != editor_.session->revision() || play_ != state_.revision()) evaluate();
    if (!problem_.empty()) return wrapped(problem_, palette().error);
    ImGui::SameLine(0, em(1.2F));
    drawSummary();
    pane("levels", {-std::min(em(22), ImGui::GetContentRegionAvail().x * 0.3F), 0}, false, [&] { drawLevels(); });
    ImGui::SameLine();
    pane("chosen", {}, false, [&] { drawChosenLevel(); });
}

}  // namespace lupatch::gui
