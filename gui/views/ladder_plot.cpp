#include "views/ladder_plot.h"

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

}  // namespace lupatch::gui
