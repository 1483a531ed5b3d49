#include "views/ladder_plot.h"

#include "base/encoding.h"
#include "score/bear_tables.h"
#include "widgets/controls.h"
#include "widgets/plot.h"

namespace lupatch::gui {
namespace {

Plot::Series ladderSeries(std::string name, ImVec4 colour, const score::ComboBar& bar) {
    std::set<double> corners = {0, bar.max.value_or(0)};
    for (const score::Rung& step : bar.ladder.rungs) corners.insert(step.threshold);
    Plot::Series series{std::move(name), colour};
    for (const double corner : corners) series.points.push_back({corner, bar.multiplierAt(corner)});
    return series;
}

void drawAward(const std::string& name, const Cell& award, const score::Reading& reading,
               const std::vector<double>& multipliers, const score::Assumptions& assumptions) {
    ImGui::TableNextRow();
    cellText(printable(name));
    if (award.use().type != DatumType::Number) return cellText("?");
    const std::optional<double> points = reading.of(award);
    if (!points) return cellText("?");
    const bool isBonus = assumptions.isBonus(award, name);
    const ImVec4 usual = isBonus ? palette().faint : plainColour();
    const ImVec4 colour = points != reading.original().of(award) ? palette().pending : usual;
    for (const double multiplier : multipliers)
        cellText(plainFigure(score::Tally<float>().award(*points, isBonus ? 1 : multiplier)), colour);
}

void drawAwards(const PlayState& state, const score::Reading& reading, std::vector<double> multipliers) {
    // Dear ImGui's tables have at most 64 columns.
    multipliers.resize(std::clamp<size_t>(multipliers.size(), 1, 63), 1);
    if (!ImGui::BeginTable("awards", static_cast<int>(multipliers.size()) + 1,
                           kListFlags | ImGuiTableFlags_ScrollX | ImGuiTableFlags_SizingFixedFit))
        return;
    ImGui::TableSetupScrollFreeze(1, 1);
    ImGui::TableSetupColumn("What an award earns at");
    for (const double multiplier : multipliers) ImGui::TableSetupColumn(("×" + plainFigure(multiplier)).c_str());
    ImGui::TableHeadersRow();
    const std::vector<Cell>& awards = state.rules().awards;
    const std::vector<score::ScoreEvent>& events = state.rules().tables().events();
    forVisibleRows(awards.size() + events.size(), [&](size_t row) {
        const score::ScoreEvent* event = row < awards.size() ? nullptr : &events[row - awards.size()];
        drawAward(event ? event->name : awards[row].name(), event ? event->points : awards[row], reading, multipliers,
                  state.options().assumptions);
    });
    ImGui::EndTable();
}

}  // namespace

void drawLadderPlot(const Session& session, const score::BearRules& rules) {
    if (rules.steps.empty()) return faint("This game has no combo ladder.");
    const score::Reading reading(session.game(), session.shown());
    Plot{"Combo score",
         "Multiplier",
         {ladderSeries("Original", palette().faint, {rules, reading.original()}),
          ladderSeries("Edited", palette().accent, {rules, reading})},
         {},
         true}
        .draw();
}

void drawLadder(const Session& session, const PlayState& state) {
    pane("plot", {ImGui::GetContentRegionAvail().x * 0.38F, 0}, false, [&] { drawLadderPlot(session, state.rules()); });
    if (!state.hasAwards()) return;
    ImGui::SameLine();
    const score::Reading reading(session.game(), session.shown(), state.preferred());
    drawAwards(state, reading, score::ComboBar(state.rules(), reading).multipliers);
}

}  // namespace lupatch::gui
