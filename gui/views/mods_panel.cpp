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
        leftOut_ = fillMod(editor.session->gamePointer(), nullptr, mod_);
    }

    void draw() override {
        wrapped(fmt::format("It will hold {}, and no byte of the game.", counted(mod_.values.size(), "changed value")));
        for (const std::string& note : leftOut_) wrapped(note, palette().pending);
        if (isNew()) ImGui::SetKeyboardFocusHere();
        ImGui::InputText("Name", &mod_.name, ImGuiInputTextFlags_AutoSelectAll);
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
    faint("Or drop .lumod files on the window.");
    if (mods_.empty()) return faint("No mod is applied.");
    if (!beginTable("mods", {{"Mod", -1}, {"Author", -0.7F}, {"Description", -2}, {"Values", 11}, {"", 5}})) return;
    forVisibleRows(mods_.size(), [&](size_t row) {
        const auto& [mod, values, overridden] = mods_[row];
        ImGui::TableNextRow();
        ImGui::TableNextColumn();
        ImGui::AlignTextToFramePadding();
        text(printable(mod.name));
        cellText(printable(mod.author), palette().faint);
        cellText(printable(replaceAll(mod.description, "\n", " ")), palette().faint);
        cellText(std::to_string(values) + (overridden == 0 ? "" : fmt::format(", {} changed since", overridden)));
        ImGui::TableNextColumn();
        if (button("Remove")) removeMod(editor_, mod.name);
    });
    ImGui::EndTable();
}

}  // namespace lupatch::gui
