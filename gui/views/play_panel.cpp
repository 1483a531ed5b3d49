#include "views/play_panel.h"

#include "base/text.h"
#include "score/balance.h"
#include "views/play_builder.h"
#include "views/views.h"
#include "widgets/controls.h"

namespace lupatch::gui {
namespace {

std::vector<std::string> setNames(const std::vector<score::ValueSet>& sets) {
    std::vector<std::string> names;
    for (const score::ValueSet& set : sets) {
        if (!set.values.empty()) names.push_back(set.name);
    }
    return names;
}

void keepOrTakeFirst(std::string& chosen, const std::vector<std::string>& names) {
    if (std::ranges::count(names, chosen) == 0) chosen = names.empty() ? "" : names[0];
}

std::vector<std::string> patternsIn(std::string_view typed) {
    std::vector<std::string> patterns;
    for (const std::string_view word : split(typed, ' ')) {
        if (!word.empty()) patterns.emplace_back(word);
    }
    return patterns;
}

bool rateField(const char* label, double& rate) {
    ImGui::SetNextItemWidth(em(5));
    const bool edited = ImGui::InputDouble(label, &rate, 0, 0, "%g");
    rate = rate >= 0 ? std::min(rate, 1e9) : 0;
    return edited;
}

}  // namespace

void PlayPanel::load(const score::BearRules& rules, bool sameGame) {
    if (!sameGame) play_ = suggestPlay(rules);
    keepOrTakeFirst(options_.level, setNames(rules.levels));
    keepOrTakeFirst(options_.grades, setNames(rules.gradeSets));
}

void PlayPanel::evaluate() {
    const Session& session = *editor_.session;
    plot_ = {"Step", "Total", {{"Original", {}, {{0, 0}}}, {"Edited", {}, {{0, 0}}}}};
    problem_.clear();
    try {
        score::PlayRun run(score::Reading(session.game(), session.shown()), options_);
        run.afterAward = [&](uint64_t step) {
            // A long play keeps every point at first, then ever fewer.
            const auto at = static_cast<double>(step);
            if (at < plot_.series[0].points.back().x * 1.001) return;
            plot_.series[0].points.push_back({at, run.original().total()});
            plot_.series[1].points.push_back({at, run.now().total()});
        };
        for (const score::PlayStep& step : play_) run.apply(step);
        for (const auto* list : {&run.now().gates(), &run.now().grades()}) {
            for (const score::Milestone& milestone : *list)
                plot_.marks.push_back({score::medalOf(milestone.rung.name), {}, milestone.rung.threshold});
        }
        const auto medal = [](const score::Scorer& scorer) {
            return scorer.medal().empty() ? "no medal" : scorer.medal();
        };
        total_ = plainFigure(run.now().total()) + " points";
        outcome_ = fmt::format("Edited: {}, {} of {} open\nOriginal: {} points, {}", medal(run.now()),
                               run.now().unlocked().size(), counted(run.now().gates().size(), "gate"),
                               plainFigure(run.original().total()), medal(run.original()));
        problem_ = join(run.notes(), "\n");
    } catch (const Error& error) {
        total_ = "No total";
        outcome_.clear();
        problem_ = error.what();
    }
}

void PlayPanel::drawAssumptions() {
    score::Assumptions& assumptions = options_.assumptions;
    ImGui::SetNextWindowSizeConstraints({em(28), 0}, {em(28), FLT_MAX});
    if (!ImGui::BeginPopup("assumptions")) return;
    wrapped(assumptions.text(), palette().faint);
    changed_ |= rateField("Combo score for each point", assumptions.gain);
    bool byExtra = !assumptions.decay;
    if (ImGui::Checkbox("The bar falls by the step's third value", &byExtra)) {
        assumptions.decay = byExtra ? std::nullopt : std::optional(0.0);
        changed_ = true;
    }
    if (assumptions.decay) changed_ |= rateField("Combo score lost each second", *assumptions.decay);
    for (const auto& [label, typed] : {std::pair("Also bonuses", &bonus_), {"Not bonuses", &notBonus_}}) {
        ImGui::SetNextItemWidth(em(16));
        changed_ |= ImGui::InputTextWithHint(label, "patterns, such as rules.*", typed);
    }
    assumptions.bonus = patternsIn(bonus_);
    assumptions.notBonus = patternsIn(notBonus_);
    ImGui::EndPopup();
}

void PlayPanel::proposeBalance() {
    Edits edits = editor_.session->edits();
    std::vector<std::string> notes =
        score::balance(editor_.session->game(), edits, {}, options_,
                       [&](const score::TakeStep& take) { std::ranges::for_each(play_, take); });
    openProposal(editor_, "Balance", std::move(edits), std::move(notes));
}

void PlayPanel::drawOptions(const score::BearRules& rules) {
    heading(total_);
    wrapped(outcome_);
    if (!problem_.empty()) wrapped(problem_, palette().pending);
    ImGui::PushItemWidth(-em(4));
    changed_ |= choose("Level", options_.level, setNames(rules.levels), "none");
    changed_ |= choose("Grades", options_.grades, setNames(rules.gradeSets), "none");
    ImGui::PopItemWidth();
    if (button("Balance...", !play_.empty())) editor_.attempt([this] { proposeBalance(); });
    tip("Move this level's gates and these grades so that the play reaches each at the same step as in the original "
        "game");
    ImGui::SameLine();
    if (button("Assumptions...")) ImGui::OpenPopup("assumptions");
    drawAssumptions();
    wrapped("An estimate: the game's own formula is not known.", palette().faint);
}

void PlayPanel::draw(const score::BearRules& rules) {
    const bool edited = std::exchange(revision_, editor_.session->revision()) != editor_.session->revision();
    if (std::exchange(changed_, false) || edited) evaluate();
    plot_.series[0].colour = palette().faint;
    plot_.series[1].colour = palette().accent;
    const size_t gates = options_.level.empty() ? 0 : rules.level(options_.level).values.size();
    for (size_t i = 0; i < plot_.marks.size(); ++i)
        plot_.marks[i].colour = i < gates ? palette().shipped : palette().mark;

    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::BeginChild("builder", {width * 0.3F, 0});
    drawPlayBuilder(editor_, rules, play_, changed_);
    ImGui::EndChild();
    ImGui::SameLine();
    ImGui::BeginChild("total", {-std::min(em(20), width * 0.3F), 0});
    plot_.draw();
    ImGui::EndChild();
    ImGui::SameLine();
    ImGui::BeginChild("result");
    drawOptions(rules);
    ImGui::EndChild();
}

}  // namespace lupatch::gui
