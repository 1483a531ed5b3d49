#include "base/text.h"
#include "mods/mod_plan.h"
#include "views/views.h"
#include "widgets/controls.h"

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
        if (beginTable("changes", {{"Value", -1}, {"Now", 7}, {"New", 7}, {"Copies", 4}},
                       em(plan_.conflicts.empty() ? 16 : 10))) {
            forVisibleRows(rows_.size(), [&](size_t row) {
                ImGui::TableNextRow();
                cellText(rows_[row].name);
                cellText(rows_[row].before, palette().faint);
                cellText(rows_[row].after, palette().pending);
                cellText(std::to_string(rows_[row].files.size()));
            });
            ImGui::EndTable();
        }
        if (!plan_.conflicts.empty()) drawConflicts();
        for (const std::string& note : plan_.notes) wrapped(note, palette().pending);
        if (!plan_.mismatches.empty()) {
            wrapped("Made for another edition of the game: " + listSome(plan_.mismatches, 3), palette().error);
            ImGui::Checkbox("Apply what fits", &force_);
        }
        if (confirmButton("Apply and ship",
                          (plan_.conflicts.empty() || preferNew_) && (plan_.mismatches.empty() || force_))) {
            close();
            defer([this] { start(); });
        }
        ImGui::SameLine();
        cancelButton();
    }

private:
    void replan() {
        const Game& game = editor_.session->game();
        plan_ = planApplying(game, HistoryView(game.scope()), mods_, preferNew_.value_or(false));
        game.requireNoHiddenCopy(ShipPlan{.changes = plan_.edits.changes(game)}.changedScripts());
        rows_ = summarise(plan_.edits.changes(game));
    }

    void drawConflicts() {
        text(counted(plan_.conflicts.size(), "conflict"), palette().error);
        if (beginTable("conflicts", {{"Value", -1.5F}, {"Now", 6}, {"From", -1}, {"Wanted", 6}, {"By", -1}}, em(8))) {
            forVisibleRows(plan_.conflicts.size(), [&](size_t row) {
                const Conflict& conflict = plan_.conflicts[row];
                ImGui::TableNextRow();
                cellText(conflict.name);
                cellText(conflict.current.text(), preferNew_ == false ? palette().shipped : plainColour());
                cellText(conflict.holder, palette().faint);
                cellText(conflict.wanted.text(), preferNew_ == true ? palette().shipped : plainColour());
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

    void start() {
        editor_.write("Applying", [mods = mods_, preferNew = preferNew_.value_or(false)](const Game& game,
                                                                                         const Feedback& feedback) {
            Writer writer(game.scope(), feedback);
            const ModPlan plan = planApplying(game, writer.view(), mods, preferNew);
            std::vector<std::string> names;
            for (const Mod& mod : mods) names.push_back(mod.name);
            const auto files = ship(
                writer, game,
                {.title = "mod apply " + join(names, ", "), .changes = plan.edits.changes(game), .mods = plan.mods});
            return fmt::format("Applied {} to {}.", listSome(names), counted(files.size(), "file"));
        });
    }

    Editor& editor_;
    std::vector<Mod> mods_;
    ModPlan plan_;
    std::vector<ChangeSummary> rows_;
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
