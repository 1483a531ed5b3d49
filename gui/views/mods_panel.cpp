#include "views/mods_panel.h"

#include "base/encoding.h"
#include "base/text.h"
#include "views/views.h"
#include "widgets/controls.h"
#include "widgets/path_picker.h"

namespace lupatch::gui {
namespace {

class MakeModDialog final : public Dialog {
public:
    explicit MakeModDialog(Editor& editor) : Dialog("Make a mod", 36), editor_(editor), mod_{"My mod"} {
        if (editor.session->pendingCount() != 0)
            fail("Ship or revert the pending edits first: a mod holds what the game has.");
        leftOut_ = fillMod(*editor.session->workspace(), {}, mod_);
    }

    void draw() override {
        wrapped(fmt::format("It will hold {} and {}, and no byte of the game.",
                            counted(mod_.values.size(), "changed value"),
                            counted(mod_.patches.size(), "code patch", "code patches")));
        for (const std::string& note : leftOut_) wrapped(note, palette().pending);
        if (isNew()) ImGui::SetKeyboardFocusHere();
        ImGui::InputText("Name", &mod_.name, ImGuiInputTextFlags_AutoSelectAll);
        ImGui::InputText("Version", &mod_.version);
        ImGui::InputText("Author", &mod_.author);
        ImGui::InputText("Description", &mod_.description);
        if (confirmButton("Save...", !trim(mod_.name).empty())) {
            close();
            defer([this] { save(); });
        }
        ImGui::SameLine();
        cancelButton();
    }

private:
    void save() const {
        std::string file = mod_.name + ".lumod";
        std::ranges::replace_if(
            file, [](char c) { return std::string_view("/\\:*?\"<>|").find(c) != std::string_view::npos; }, '_');
        pickPath(editor_.dialogs, {"Save the mod", PathRequest::Want::NewFile, file},
                 [&editor = editor_, mod = mod_](const fs::path& path) {
                     writeMod(path, mod);
                     editor.status = "Wrote " + pathText(path);
                 });
    }

    Editor& editor_;
    Mod mod_;
    std::vector<std::string> leftOut_;
};

void removeMod(Editor& editor, const std::string& name) {
    offerPlan(editor, "Remove", "Remove the mod?",
              [name, workspace = editor.session->workspace()](const Feedback& feedback) {
                  return planRemovingMod(workspace, name, feedback);
              });
}

void switchMod(Editor& editor, const std::string& name, bool enabled) {
    offerPlan(editor, "Switch", enabled ? "Switch the mod on?" : "Switch the mod off?",
              [=, workspace = editor.session->workspace()](const Feedback& feedback) {
                  return planSwitchingMod(workspace, name, enabled, feedback);
              });
}

void moveModDown(Editor& editor, const std::vector<InstalledMod>& mods, size_t row) {
    std::vector<std::string> names;
    for (const InstalledMod& mod : mods) names.push_back(mod.info.name);
    std::swap(names[row], names[row + 1]);
    offerPlan(editor, "Reorder", "Change the order of the mods?",
              [names, workspace = editor.session->workspace()](const Feedback& feedback) {
                  return planOrderingMods(workspace, names, feedback);
              });
}

std::string summaryOfMod(const InstalledMod& mod) {
    std::string summary = counted(mod.values, "value");
    if (!mod.scripts.empty()) summary += ", " + counted(mod.scripts.size(), "script");
    if (!mod.contests.empty()) summary += ", " + counted(mod.contests.size(), "conflict");
    return summary;
}

std::string contestsOfMod(const InstalledMod& mod) {
    std::vector<std::string> contests;
    for (const Contest& contest : mod.contests)
        contests.push_back(fmt::format("{} ({} wins)", contest.name, contest.winner));
    return printable(listSome(contests, 12));
}

}  // namespace

void ModsPanel::load() {
    problem_.clear();
    try {
        mods_ = installedMods(*editor_.session->workspace());
    } catch (const Error& error) {
        problem_ = error.what();
    }
}

void ModsPanel::draw() {
    if (!problem_.empty()) return wrapped(problem_, palette().error);
    if (button("Apply a mod..."))
        pickPath(editor_.dialogs, {"Apply a mod"}, [this](const fs::path& path) { openApplyMods(editor_, {path}); });
    ImGui::SameLine();
    if (button("Make a mod..."))
        editor_.attempt([this] { editor_.dialogs.open(std::make_shared<MakeModDialog>(editor_)); });
    ImGui::SameLine();
    faint("Or drop .lumod and .srpatch files on the window. Later mods win.");
    if (mods_.empty()) return faint("No mod is applied.");
    if (!beginTable("mods",
                    {{"On", 2}, {"Mod", -1}, {"Author", -0.7F}, {"Description", -1.5F}, {"Changes", -1}, {"", 11}}))
        return;
    forVisibleRows(mods_.size(), [&](size_t row) {
        const LayerInfo& mod = mods_[row].info;
        ImGui::TableNextRow();
        ImGui::TableNextColumn();
        bool enabled = mod.enabled;
        if (ImGui::Checkbox("##enabled", &enabled)) switchMod(editor_, mod.name, enabled);
        ImGui::TableNextColumn();
        ImGui::AlignTextToFramePadding();
        text(printable(mod.name + " " + mod.version));
        cellText(printable(mod.author), palette().faint);
        cellText(printable(replaceAll(mod.description, "\n", " ")), palette().faint);
        cellText(summaryOfMod(mods_[row]));
        if (!mods_[row].contests.empty()) tip(contestsOfMod(mods_[row]));
        ImGui::TableNextColumn();
        if (button("Move down", row + 1 < mods_.size())) moveModDown(editor_, mods_, row);
        ImGui::SameLine();
        if (button("Remove")) removeMod(editor_, mod.name);
    });
    ImGui::EndTable();
}

}  // namespace lupatch::gui
