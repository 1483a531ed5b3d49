#include "views/play_panel.h"

#include "app/scoring.h"
#include "base/text.h"
#include "score/bear_tables.h"
#include "score/campaign.h"
#include "views/play_builder.h"
#include "views/views.h"
#include "widgets/controls.h"

namespace lupatch::gui {
namespace {

template <class Set>
std::vector<std::string> setNames(const std::vector<Set>& sets) {
    std::vector<std::string> names;
    for (const Set& set : sets) names.push_back(set.name);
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
    const std::vector<score::Level>& levels = rules.tables().levels();
    if (!sameGame) {
        play_ = suggestPlay(rules);
        const auto gated = std::ranges::find_if(levels, [](const score::Level& level) { return !level.gates.empty(); });
        options_ = {.level = gated == levels.end() ? "" : gated->name};
        bonus_.clear();
        notBonus_.clear();
        fitProblem_.clear();
        try {
            options_.assumptions = assumptionsFor(editor_.session->game().scope());
        } catch (const Error& error) {
            fitProblem_ = error.what();
        }
    }
    keepOrTakeFirst(options_.level, setNames(levels));
    // Where the scripts link no medals to any level, a set has to be chosen for there to be medals at all.
    const bool linksMedals = rules.tables().otherMedals().size() < rules.gradeSets.size();
    if (!linksMedals || !options_.grades.empty()) keepOrTakeFirst(options_.grades, setNames(rules.gradeSets));
    changed_ = true;
}

void PlayPanel::evaluate(const score::BearRules& rules) {
    const Session& session = *editor_.session;
    plot_ = {"Step", "Total", {{"Original", {}, {{0, 0}}}, {"Edited", {}, {{0, 0}}}}};
    problem_.clear();
    try {
        const score::Reading reading(session.game(), session.shown());
        score::PlayRun run(rules, reading, options_);
        gateCount_ = run.now().gates().size();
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
        if (!run.seen().empty()) {
            const score::SeenTotal& last = run.seen().back();
            outcome_ +=
                fmt::format("\nLast seen: {}, where the model has {}", plainFigure(last.seen), plainFigure(last.model));
        }
        if (!rules.tables().levels().empty()) {
            score::PlayRun everyLevel(rules, reading, {options_.assumptions});
            const score::Campaign campaign = score::scoreCampaign(
                everyLevel, [&](const score::TakeStep& take) { std::ranges::for_each(play_, take); });
            if (campaign.pace != 1.0 || !campaign.lost.empty()) outcome_ += "\n" + campaign.summary().front();
            if (!campaign.lost.empty()) outcome_ += fmt::format(" No longer reached: {}.", listSome(campaign.lost, 2));
        }
        assumed_ = run.assumed(options_.assumptions);
        problem_ = join(run.notes(), "\n");
    } catch (const Error& error) {
        total_ = "No total";
        outcome_.clear();
        assumed_ = options_.assumptions.text();
        problem_ = error.what();
    }
}

void PlayPanel::drawAssumptions() {
    score::Assumptions& assumptions = options_.assumptions;
    ImGui::SetNextWindowSizeConstraints({em(28), 0}, {em(28), FLT_MAX});
    if (!ImGui::BeginPopup("assumptions")) return;
    wrapped(assumed_, palette().faint);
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

void PlayPanel::offerBalance() {
    const Session& session = *editor_.session;
    score::Balanced balanced = proposeBalance(*session.workspace(), session.game(), session.edits(), {}, options_,
                                              [&](const score::TakeStep& take) { std::ranges::for_each(play_, take); });
    rememberProposals(session.game().scope(), balanced);
    openProposal(editor_, "Balance", std::move(balanced.edits), std::move(balanced.notes));
}

void PlayPanel::drawOptions(const score::BearRules& rules) {
    heading(total_);
    wrapped(outcome_);
    if (!problem_.empty()) wrapped(problem_, palette().pending);
    if (!fitProblem_.empty()) wrapped(fitProblem_, palette().error);
    ImGui::PushItemWidth(-em(4));
    changed_ |= choose("Level", options_.level, setNames(rules.tables().levels()), "none");
    changed_ |= choose("Grades", options_.grades, setNames(rules.gradeSets), "the level's own");
    ImGui::PopItemWidth();
    if (button("Balance...", !play_.empty())) editor_.attempt([this] { offerBalance(); });
    tip("Move this level's gates and medals so that the play reaches each at the same step as in the original "
        "game");
    ImGui::SameLine();
    if (button("Assumptions...")) ImGui::OpenPopup("assumptions");
    drawAssumptions();
    wrapped("An estimate: the game's own formula is not known.", palette().faint);
    const std::string kept = options_.assumptions.keptText();
    if (!kept.empty()) wrapped(kept, palette().faint);
}

void PlayPanel::draw(const score::BearRules& rules) {
    const bool edited = std::exchange(revision_, editor_.session->revision()) != editor_.session->revision();
    if (std::exchange(changed_, false) || edited) evaluate(rules);
    plot_.series[0].colour = palette().faint;
    plot_.series[1].colour = palette().accent;
    for (size_t i = 0; i < plot_.marks.size(); ++i)
        plot_.marks[i].colour = i < gateCount_ ? palette().shipped : palette().mark;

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
