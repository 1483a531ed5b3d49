#include "app/mods.h"
#include "base/text.h"
#include "views/views.h"
#include "widgets/controls.h"
#include "widgets/effects_view.h"

namespace lupatch::gui {
namespace {

class ApplyModsDialog final : public Dialog {
public:
    ApplyModsDialog(Editor& editor, std::vector<Mod> mods)
        : Dialog("Apply mods", 54), editor_(editor), mods_(std::move(mods)) {
        replan();
    }

    void draw() override {
        for (const Mod& mod : mods_) {
            text(mod.name + (mod.author.empty() ? "" : ", by " + mod.author), palette().accent);
            if (!mod.description.empty()) wrapped(mod.description.substr(0, 400), palette().faint);
        }
        effects_.draw(plan_.conflicts.empty() ? 16 : 10);
        if (!plan_.conflicts.empty()) drawConflicts();
        const bool ready = drawPlanWarnings(plan_.plan, delivery_.force, delivery_.skipUnreadable);
        if (!plan_.mismatches.empty()) {
            wrapped("Made for another edition of the game: " + listSome(plan_.mismatches, 3), palette().error);
            ImGui::Checkbox("Apply what fits", &force_);
        }
        if (confirmButton("Apply and ship",
                          ready && (plan_.conflicts.empty() || preferNew_) && (plan_.mismatches.empty() || force_))) {
            close();
            defer([this] { editor_.deliver(std::make_shared<Plan>(plan_.plan), delivery_); });
        }
        ImGui::SameLine();
        cancelButton();
    }

private:
    void replan() {
        plan_ =
            planApplyingMods(editor_.session->workspace(), mods_, preferNew_ == true ? Prefer::New : Prefer::Current);
        effects_.show(plan_.plan.effects);
    }

    void drawConflicts() {
        text(counted(plan_.conflicts.size(), "conflict"), palette().error);
        if (beginTable("conflicts", {{"Value", -1.5F}, {"Now", 6}, {"From", -1}, {"Wanted", 6}, {"By", -1}}, em(8))) {
            forVisibleRows(plan_.conflicts.size(), [&](size_t row) {
                const Conflict& conflict = plan_.conflicts[row];
                ImGui::TableNextRow();
                cellText(conflict.name);
                cellText(conflict.current, preferNew_ == false ? palette().shipped : plainColour());
                cellText(conflict.holder, palette().faint);
                cellText(conflict.wanted, preferNew_ == true ? palette().shipped : plainColour());
                cellText(conflict.mod, palette().faint);
            });
            ImGui::EndTable();
        }
        for (const bool side : {false, true}) {
            if (side) ImGui::SameLine();
            if (!ImGui::RadioButton(side ? "Take the wanted numbers" : "Keep what is there now", preferNew_ == side))
                continue;
            preferNew_ = side;
            defer([this] { replan(); });
        }
    }

    Editor& editor_;
    std::vector<Mod> mods_;
    ModsPlan plan_;
    EffectsView effects_;
    Delivery delivery_;
    std::optional<bool> preferNew_;
    bool force_ = false;
};

}  // namespace

void openApplyMods(Editor& editor, const std::vector<fs::path>& files) {
    std::vector<Mod> mods;
    for (const fs::path& file : files) mods.push_back(readMod(file));
    editor.dialogs.open(std::make_shared<ApplyModsDialog>(editor, std::move(mods)));
}

}  // namespace lupatch::gui
