// Saves, exports and removes profiles. The view of mods switches between them.
#include "app/mod_profiles.h"
#include "base/encoding.h"
#include "base/text.h"
#include "views/views.h"
#include "widgets/access_keys.h"
#include "widgets/controls.h"
#include "widgets/path_picker.h"

namespace lupatch::gui {
namespace {

class ProfilesDialog final : public Dialog {
public:
    explicit ProfilesDialog(Editor& editor)
        : Dialog("Profiles", 44), editor_(editor), workspace_(editor.session->workspace()) {
        for (const ModProfile& profile : savedProfiles(*workspace_))
            profiles_.emplace_back(profile.name, isInUse(*workspace_, profile));
    }

    void draw() override {
        wrapped(
            "A profile is the mods' order, switches, options and settled conflicts. Your own edits stay above each.",
            palette().faint);
        for (const auto& [name, isUsed] : profiles_) drawProfile(name, isUsed);
        ImGui::Separator();
        const bool hasChoices = !editor_.session->modChoices().empty();
        if (hasChoices) wrapped("Ship your pending changes to the mods before you save a profile.", palette().pending);
        if (isNew()) ImGui::SetKeyboardFocusHere();
        ImGui::SetNextItemWidth(em(16));
        ImGui::InputTextWithHint("##name", "A name for the mods as they are", &name_);
        ImGui::SameLine();
        if (confirmButton("Save", !trim(name_).empty() && !hasChoices))
            deliver([this] { return planSavingProfile(workspace_, name_); });
        ImGui::SameLine();
        cancelButton("Close");
    }

private:
    /// For a plan that writes no game file, and so needs no preview.
    void deliver(const std::function<Plan()>& makePlan) {
        defer([this, makePlan] {
            editor_.deliver(std::make_shared<Plan>(makePlan()), {});
            close();
        });
    }

    void drawProfile(const std::string& name, bool isUsed) {
        ImGui::PushID(name.c_str());
        if (button("Export...")) {
            pickPath(editor_.dialogs, {"Export the profile", PathRequest::Want::NewFile, "profile.zip"},
                     [&editor = editor_, name, workspace = workspace_](const fs::path& path) {
                         exportProfile(*workspace, name, path);
                         editor.report("Wrote " + pathText(path));
                     });
        }
        ImGui::SameLine();
        if (button("Remove")) deliver([this, name] { return planRemovingProfile(workspace_, name); });
        ImGui::SameLine();
        text(printable(isUsed ? name + " (in use)" : name), isUsed ? palette().shipped : plainColour());
        ImGui::PopID();
    }

    Editor& editor_;
    WorkspacePointer workspace_;
    /// Each name, and whether that profile is in use.
    std::vector<std::pair<std::string, bool>> profiles_;
    std::string name_;
};

}  // namespace

void openProfiles(Editor& editor) {
    editor.attempt([&] { editor.dialogs.open(std::make_shared<ProfilesDialog>(editor)); });
}

}  // namespace lupatch::gui
