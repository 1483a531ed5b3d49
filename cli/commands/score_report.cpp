#include "commands/score_report.h"

#include "base/text.h"
#include "commands/common.h"
#include "score/bear_tables.h"
#include "table.h"

namespace lupatch::cli {
namespace {

using score::Milestone;
using score::Scorer;

std::string spanText(const std::string& first, const std::string& last) {
    return first == last ? first : first + "-" + last;
}

Json scorerJson(const Scorer& scorer) {
    Json thresholds = Json::array();
    for (const auto* list : {&scorer.gates(), &scorer.grades()}) {
        for (const Milestone& milestone : *list) {
            thresholds.push_back({{"name", milestone.rung.cell.use().name},
                                  {"needs", figureJson(milestone.rung.threshold)},
                                  {"step", milestone.step ? Json(*milestone.step) : Json()}});
            if (!milestone.rung.cell.isLoose()) thresholds.back()["cell"] = milestone.rung.cell.name();
        }
    }
    return {{"total", figureJson(scorer.total())},
            {"multiplier", figureJson(scorer.multiplier())},
            {"unlocked", scorer.unlocked()},
            {"medal", scorer.medal().empty() ? Json() : Json(scorer.medal())},
            {"thresholds", thresholds}};
}

Json stepJson(const score::StepResult& step) {
    return {{"step", step.lastStep},
            {"event", step.text},
            {"points", step.points ? figureJson(*step.points) : Json()},
            {"bonus", step.isBonus},
            {"multiplier", figureJson(step.lastMultiplier)},
            {"earned", figureJson(step.earned)},
            {"total", figureJson(step.total)},
            {"original_total", figureJson(step.originalTotal)}};
}

void printSteps(Console& console, const std::vector<score::StepResult>& steps) {
    const bool modded = std::ranges::any_of(steps, [](const auto& step) { return step.total != step.originalTotal; });
    Table table({">STEP", "EVENT", ">POINTS", ">MULTIPLIER", ">EARNED", ">TOTAL", ">ORIGINAL"});
    for (const score::StepResult& step : steps) {
        table.add({spanText(std::to_string(step.firstStep), std::to_string(step.lastStep)), step.text,
                   step.points ? plainFigure(*step.points) : "",
                   step.isBonus ? "bonus"
                                : "x" + spanText(plainFigure(step.firstMultiplier), plainFigure(step.lastMultiplier)),
                   step.points ? plainFigure(step.earned) : "", plainFigure(step.total),
                   modded ? plainFigure(step.originalTotal) : ""});
    }
    table.print(console);
    if (!steps.empty()) console.line("");
}

void printMilestones(Console& console, const std::vector<Milestone>& now, const std::vector<Milestone>& original) {
    const auto when = [](const Milestone& milestone) {
        return milestone.step ? fmt::format("at step {}", *milestone.step) : "not reached";
    };
    for (const Milestone& milestone : now) {
        const auto first =
            std::ranges::find(original, milestone.rung.cell, [](const Milestone& other) { return other.rung.cell; });
        console.line("  {}, needs {}: {}", milestone.rung.cell.name(), plainFigure(milestone.rung.threshold),
                     withOriginal(when(milestone), first == original.end() ? "none" : when(*first)));
    }
}

}  // namespace

std::string withOriginal(const std::string& now, const std::string& original) {
    return now == original ? now : fmt::format("{} (original: {})", now, original);
}

Json figureJson(double amount) {
    return numberJson(Number::decimal(amount).as(Kind::Integer).value_or(Number::decimal(amount)));
}

Json seenJson(const std::vector<score::SeenTotal>& totals) {
    Json list = Json::array();
    for (const score::SeenTotal& total : totals)
        list.push_back({{"step", total.step}, {"seen", figureJson(total.seen)}, {"total", figureJson(total.model)}});
    return list;
}

void printSeen(Console& console, const std::vector<score::SeenTotal>& totals) {
    if (totals.empty()) return;
    Table table({">AFTER STEP", ">SEEN", ">MODEL", ">DIFFERENCE"});
    for (const score::SeenTotal& total : totals) {
        const bool differs = total.seen != total.model;
        table.add({std::to_string(total.step), plainFigure(total.seen), plainFigure(total.model),
                   differs ? plainFigure(total.model - total.seen) : ""},
                  differs ? Tint::Changed : Tint::Plain);
    }
    table.print(console);
    console.line("");
}

void reportPlay(Call& call, const score::PlayRun& run, const std::vector<score::StepResult>& steps,
                const score::PlayOptions& options) {
    Console& console = call.console;
    const Scorer& now = run.now();
    const Scorer& original = run.original();
    if (call.has("--json")) {
        Json result = scorerJson(now);
        result["original"] = scorerJson(original);
        result["assumptions"] = run.assumed(options.assumptions);
        if (!run.seen().empty()) result["seen"] = seenJson(run.seen());
        for (const score::StepResult& step : steps) result["steps"].push_back(stepJson(step));
        return console.json(result);
    }
    printSteps(console, steps);
    printSeen(console, run.seen());
    console.line("{}", console.tinted("Total: " + withOriginal(plainFigure(now.total()), plainFigure(original.total())),
                                      Tint::Heading));
    console.line("Multiplier at the end: {}",
                 withOriginal("x" + plainFigure(now.multiplier()), "x" + plainFigure(original.multiplier())));
    if (!options.level.empty()) console.line("Gates and bridges:{}", now.gates().empty() ? " none in this level" : "");
    printMilestones(console, now.gates(), original.gates());
    const auto medal = [](const Scorer& scorer) { return scorer.medal().empty() ? "none" : scorer.medal(); };
    if (!options.grades.empty() || !now.grades().empty())
        console.line("Medal: {}", withOriginal(medal(now), medal(original)));
    printMilestones(console, now.grades(), original.grades());
    console.line("{}", console.tinted(run.assumed(options.assumptions), Tint::Faint));
}

void reportAwards(Call& call, const score::PlayRun& run, const score::Reading& reading,
                  const score::Assumptions& assumptions) {
    std::vector<double> multipliers = run.now().bar().multipliers;
    if (multipliers.empty()) multipliers.push_back(1);
    std::vector<std::string> headings = {"EVENT"};
    for (const double multiplier : multipliers) headings.push_back(">x" + plainFigure(multiplier));
    headings.emplace_back("NOTE");

    Table table(headings);
    Json awards = Json::array();
    Json events = Json::array();
    const score::Reading first = reading.original();
    const auto add = [&](const std::string& name, const Cell& award, Json& list) {
        const auto points = reading.of(award);
        if (!points) return;
        const bool isBonus = assumptions.isBonus(award, name);
        std::vector<std::string> cells = {name};
        Json earnings = Json::array();
        for (const double multiplier : multipliers) {
            const double earned = score::Tally<float>().award(*points, isBonus ? 1 : multiplier);
            cells.push_back(plainFigure(earned));
            earnings.push_back(figureJson(earned));
        }
        const auto was = first.of(award);
        cells.push_back(std::string(isBonus ? "bonus " : "") +
                        (was && was != points ? "(original points: " + plainFigure(*was) + ")" : ""));
        table.add(cells, was == points ? Tint::Plain : Tint::Changed);
        list.push_back({{"name", name}, {"bonus", isBonus}, {"earned", earnings}});
    };
    for (const Cell& award : run.rules().awards) add(award.use().name, award, awards);
    for (const score::ScoreEvent& event : run.rules().tables().events()) {
        if (event.hasNumber()) add(event.name, event.points, events);
    }
    const std::string assumed =
        assumptions.text() + (events.empty() ? "" : " " + run.rules().tables().eventAssumption());
    if (call.has("--json")) {
        Json result = scorerJson(run.now());
        result.update({{"multipliers", multipliers}, {"awards", awards}, {"events", events}, {"assumptions", assumed}});
        return call.console.json(result);
    }
    table.print(call.console);
    call.console.line("{}", call.console.tinted(assumed, Tint::Faint));
}

}  // namespace lupatch::cli
