#include "views/assumptions.h"

#include "app/scoring.h"
#include "base/text.h"
#include "widgets/access_keys.h"
#include "widgets/controls.h"
#include "widgets/plot.h"

namespace lupatch::gui {
namespace {

constexpr float kAssumptionLabelWidth = 15;

bool rateField(std::string_view label, const char* id, double& rate) {
    keyLabel(label, kAssumptionLabelWidth);
    ImGui::SetNextItemWidth(em(7));
    const bool edited = ImGui::InputDouble(id, &rate, 0, 0, "%g");
    rate = rate >= 0 ? std::min(rate, 1e9) : 0;
    return edited;
}

bool patternsField(std::string_view label, const char* hint, std::string& typed, std::vector<std::string>& patterns) {
    keyLabel(label, kAssumptionLabelWidth);
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::PushID(&typed);
    const bool edited = ImGui::InputTextWithHint("##patterns", hint, &typed);
    ImGui::PopID();
    if (!edited) return false;
    patterns.clear();
    for (const std::string_view word : split(typed, ' ')) {
        if (!word.empty()) patterns.emplace_back(word);
    }
    return true;
}

std::vector<Plot::Point> pointsOfTotals(const std::vector<score::SeenTotal>& totals, double score::SeenTotal::*side) {
    std::vector<Plot::Point> points;
    if (side == &score::SeenTotal::model) points.push_back({0, 0});
    for (const score::SeenTotal& total : totals) points.push_back({static_cast<double>(total.step), total.*side});
    return points;
}

class FitDialog final : public Dialog {
public:
    /// `before` has the model's totals under the assumptions that are in use.
    FitDialog(Editor& editor, PlayState& state, score::Fit fit, const std::vector<score::SeenTotal>& before)
        : Dialog("Fit the model to the seen totals", 52), editor_(editor), state_(state), fit_(std::move(fit)) {
        plot_ = {"Step",
                 "Total",
                 {{"As assumed now", palette().faint, pointsOfTotals(before, &score::SeenTotal::model)},
                  {"Fitted", palette().accent, pointsOfTotals(fit_.seen, &score::SeenTotal::model)},
                  {"Seen", palette().mark, pointsOfTotals(fit_.seen, &score::SeenTotal::seen), true}}};
    }

    void draw() override {
        pane("plot", {0, heightForList(em(18))}, false, [&] { plot_.draw(); });
        for (const std::string& line : fit_.summary()) wrapped(line);
        if (editor_.session->pendingCount() != 0)
            wrapped("The pending edits are left out, since the game did not have them.", palette().faint);
        ImGui::Separator();
        const bool settles = fit_.settlesGain() || fit_.settlesDecay();
        if (confirmButton("Keep for this game", settles)) defer([this] { keep(); });
        tip("The editor and the command line use this pair from now on");
        ImGui::SameLine();
        if (keyButton("&Use for now", settles)) {
            score::Assumptions assumptions = state_.options().assumptions;
            assumptions.gain = fit_.gain;
            assumptions.decay = fit_.decay;
            state_.assume(std::move(assumptions));
            close();
        }
        ImGui::SameLine();
        cancelButton();
    }

private:
    void keep() {
        keepFit(state_.game()->scope(), fit_);
        state_.takeKeptFit();
        close();
    }

    Editor& editor_;
    PlayState& state_;
    score::Fit fit_;
    Plot plot_;
};

}  // namespace

void AssumptionsMenu::drawFields() {
    score::Assumptions assumptions = state_.options().assumptions;
    bool changed = rateField("&Gain: combo score for a point", "##gain", assumptions.gain);
    if (assumptions.decay) changed |= rateField("&Decay: combo score a second", "##decay", *assumptions.decay);
    bool byExtra = !assumptions.decay;
    if (keyCheckbox("The bar falls by the step's &third value", byExtra)) {
        assumptions.decay = byExtra ? std::nullopt : std::optional(0.0);
        changed = true;
    }
    changed |= patternsField("Also &bonuses", "patterns, such as insane.*", bonus_, assumptions.bonus);
    changed |= patternsField("&Not bonuses", "patterns, such as rules.*", notBonus_, assumptions.notBonus);
    if (changed) state_.assume(assumptions);
    FileFilter preferred = state_.preferred();
    if (patternsField("Where &copies differ, use", "a container's name", containers_, preferred.only))
        state_.prefer(std::move(preferred));
    if (keyButton("&Forget the kept fit", assumptions.kept || !state_.fitProblem().empty())) {
        editor_.attempt([this] { forgetFit(state_.game()->scope()); });
        state_.takeKeptFit();
    }
}

void AssumptionsMenu::draw(const std::string& assumed) {
    if (keyButton("Assum&ptions...") && editor_.finishTyping()) {
        bonus_ = join(state_.options().assumptions.bonus, " ");
        notBonus_ = join(state_.options().assumptions.notBonus, " ");
        containers_ = join(state_.preferred().only, " ");
        ImGui::OpenPopup("assumptions");
    }
    // It stands above its button, so that the plot stays in view.
    ImGui::SetNextWindowPos({ImGui::GetItemRectMax().x, std::max(ImGui::GetItemRectMin().y, em(19))}, ImGuiCond_Always,
                            {1, 1});
    ImGui::SetNextWindowSizeConstraints({em(34), 0}, {em(34), FLT_MAX});
    if (!ImGui::BeginPopup("assumptions")) return;
    wrapped(assumed, palette().faint);
    drawFields();
    if (pressed(ImGuiKey_Escape) || pressed(ImGuiKey_Enter)) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

void openFit(Editor& editor, PlayState& state) {
    if (!editor.finishTyping()) return;
    const auto work =
        [&editor, &state, play = state.play(), assumptions = state.options().assumptions, preferred = state.preferred(),
         game = editor.session->workspace()->gamePointer()](const Feedback& /*feedback*/) -> Task::Finish {
        const Edits none;
        const score::Reading reading(*game, none, preferred);
        score::PlayRun before(reading, {assumptions});
        score::PlayRun unplayed(before.rules(), reading, {assumptions});
        const score::Fit fit =
            score::fitAssumptions(unplayed, [&](const score::TakeStep& take) { std::ranges::for_each(play, take); });
        for (const score::PlayStep& step : play) before.apply(step);
        return [&editor, &state, fit, seen = before.seen()](const std::vector<std::string>& /*warnings*/) {
            editor.dialogs.open(std::make_shared<FitDialog>(editor, state, fit, seen));
        };
    };
    editor.task.start("Fitting the model", false, work);
}

}  // namespace lupatch::gui
