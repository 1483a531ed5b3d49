#include "views/play_panel.h"

#include "base/encoding.h"
#include "base/text.h"
#include "widgets/access_keys.h"
#include "widgets/controls.h"

namespace lupatch::gui {

void PlayPanel::evaluate() {
    plot_ = {"Step", "Total", {{"Original", {}, {{0, 0}}}, {"Edited", {}, {{0, 0}}}}};
    totals_.clear();
    try {
        score::PlayRun run(state_.rules(), {*state_.game(), editor_.session->shown(), state_.preferred()},
                           state_.options());
        run.afterAward = [&](uint64_t step) {
            // A long play keeps every point at first, then ever fewer.
            const auto at = static_cast<double>(step);
            if (at < plot_.series[0].points.back().x * 1.001) return;
            plot_.series[0].points.push_back({at, run.original().total()});
            plot_.series[1].points.push_back({at, run.now().total()});
        };
        for (const score::PlayStep& step : state_.play()) totals_.push_back(run.apply(step).total);
        describe(run);
    } catch (const Error& error) {
        total_ = "No total";
        outcome_.clear();
        hasSeen_ = false;
        assumed_ = state_.options().assumptions.text();
        problem_ = printable(error.what());
    }
}

void PlayPanel::describe(const score::PlayRun& run) {
    gateCount_ = run.now().gates().size();
    for (const auto* list : {&run.now().gates(), &run.now().grades()}) {
        for (const score::Milestone& milestone : *list)
            plot_.marks.push_back({score::medalOf(milestone.rung.cell), {}, milestone.rung.threshold});
    }
    const auto reached = [&](const score::Scorer& scorer) {
        std::string medal = scorer.medal().empty() ? "no medal" : scorer.medal();
        if (scorer.gates().empty()) return medal;
        return fmt::format("{}, {} of {}", medal, scorer.unlocked().size(), counted(scorer.gates().size(), "gate"));
    };
    total_ = plainFigure(run.now().total()) + " points";
    outcome_ = fmt::format("Edited: {}\nOriginal: {} points, {}", reached(run.now()),
                           plainFigure(run.original().total()), reached(run.original()));
    hasSeen_ = !run.seen().empty();
    if (hasSeen_) {
        Plot::Series& dots = plot_.series.emplace_back(Plot::Series{.name = "Seen", .isDots = true});
        for (const score::SeenTotal& seen : run.seen())
            dots.points.push_back({static_cast<double>(seen.step), seen.seen});
        outcome_ += fmt::format("\nLast seen: {}, where the model has {}", plainFigure(run.seen().back().seen),
                                plainFigure(run.seen().back().model));
    }
    assumed_ = run.assumed(state_.options().assumptions);
    problem_ = join(run.notes(), "\n");
}

void PlayPanel::drawButtons() {
    const bool fitsOneLine = ImGui::GetContentRegionAvail().x > em(78);
    builder_.drawButtons();
    if (fitsOneLine) ImGui::SameLine(0, em(1.2F));
    level_.draw();
    ImGui::SameLine(0, em(1.2F));
    if (keyButton("&Fit...", hasSeen_)) openFit(editor_, state_);
    tip("Find the gain and decay that best explain the play's \"seen\" lines. Add those first");
    ImGui::SameLine();
    assumptions_.draw(assumed_);
}

void PlayPanel::drawPlot() {
    const std::array colours = {palette().faint, palette().accent, palette().mark};
    for (size_t i = 0; i < plot_.series.size(); ++i) plot_.series[i].colour = colours[i];
    for (size_t i = 0; i < plot_.marks.size(); ++i)
        plot_.marks[i].colour = i < gateCount_ ? palette().shipped : palette().pending;
    plot_.draw();
}

void PlayPanel::drawResult() const {
    heading(total_);
    wrapped(outcome_);
    if (!problem_.empty()) wrapped(problem_, palette().pending);
    if (!state_.fitProblem().empty()) wrapped(state_.fitProblem(), palette().error);
    wrapped("An estimate: the game's own formula is not known. " + state_.options().assumptions.keptText(),
            palette().faint);
}

void PlayPanel::draw() {
    if (!state_.hasAwards()) return faint("This game's scripts show no award, so there is no play to score.");
    drawButtons();
    const Inputs inputs{editor_.session->revision(), state_.revision(), state_.options().level,
                        state_.options().grades};
    if (inputs != evaluated_) evaluate();
    evaluated_ = inputs;

    const float width = ImGui::GetContentRegionAvail().x;
    pane("builder", {std::min(em(32), width * 0.4F), 0}, false, [&] { builder_.drawLines(totals_); });
    ImGui::SameLine();
    pane("plot", {-std::min(em(17), width * 0.22F), 0}, false, [&] { drawPlot(); });
    ImGui::SameLine();
    pane("result", {}, false, [&] { drawResult(); });
}

}  // namespace lupatch::gui
