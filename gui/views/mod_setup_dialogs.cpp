// A mod's options, the saved profiles, and saving edits into a source folder.
#include "app/mod_list.h"
#include "app/mod_profiles.h"
#include "app/save_mod.h"
#include "base/encoding.h"
#include "base/text.h"
#include "views/views.h"
#include "widgets/access_keys.h"
#include "widgets/controls.h"
#include "widgets/path_picker.h"

namespace lupatch::gui {
namespace {

class OptionsDialog final : public Dialog {
public:
    OptionsDialog(Editor& editor, const LayerInfo& mod)
        : Dialog("Options", 44),
          editor_(editor),
          mod_(mod.name),
          options_(optionsOf(fileOfInstalledMod(*editor.session->workspace(), mod))) {
        for (const ModOption& option : options_) typed_[option.name] = valueOfOption(option, mod.options).text();
        shipped_ = typed_;
    }

    void draw() override {
        text(printable(mod_), palette().accent);
        if (options_.empty()) faint("It has no options.");
        for (const ModOption& option : options_) {
            ImGui::PushID(option.name.c_str());
            drawOption(option, typed_[option.name]);
            ImGui::PopID();
        }
        ImGui::Separator();
        if (confirmButton("Ship...", typed_ != shipped_)) defer([this] { offer(); });
        ImGui::SameLine();
        cancelButton();
    }

private:
    void drawOption(const ModOption& option, std::string& value) {
        ImGui::AlignTextToFramePadding();
        text(option.name);
        ImGui::SameLine(em(12));
        if (option.initial.type() == DatumType::Flag) {
            bool isOn = value == "true";
            if (ImGui::Checkbox("##flag", &isOn)) value = isOn ? "true" : "false";
        } else if (option.choices.empty()) {
            if (isNew() && &option == options_.data()) ImGui::SetKeyboardFocusHere();
            ImGui::SetNextItemWidth(em(10));
            ImGui::InputText("##value", &value, ImGuiInputTextFlags_AutoSelectAll);
        }
        for (const std::string& choice : option.choices) {
            ImGui::PushID(choice.c_str());
            if (ImGui::RadioButton("##choice", value == choice)) value = choice;
            ImGui::PopID();
            ImGui::SameLine();
            text(printable(choice));
            if (&choice != &option.choices.back()) ImGui::SameLine();
        }
        ImGui::SameLine();
        faint(printable(
            fmt::format("{}default {}", option.range ? valuesTakenBy(option) + "; " : "", option.initial.text())));
        if (!option.help.empty()) wrapped(option.help, palette().faint);
    }

    void offer() {
        ChosenOptions changed;
        for (const auto& [name, value] : typed_) {
            if (value != shipped_.at(name)) changed[name] = parseOptionValue(optionNamed(options_, name), value).text();
        }
        close();
        offerPlan(editor_, "Ship", "Change these options?",
                  [changed, mod = mod_, workspace = editor_.session->workspace()](const Feedback& feedback) {
                      return planChoosingOptions(workspace, mod, changed, feedback);
                  });
    }

    Editor& editor_;
    std::string mod_;
    std::vector<ModOption> options_;
    ChosenOptions typed_;
    ChosenOptions shipped_;
};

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
        if (isNew()) ImGui::SetKeyboardFocusHere();
        ImGui::SetNextItemWidth(em(16));
        ImGui::InputTextWithHint("##name", "A name for the mods as they are", &name_);
        ImGui::SameLine();
        if (confirmButton("Save", !trim(name_).empty()))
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
        if (button("Use...", !isUsed)) {
            close();
            offerPlan(editor_, "Switch", "Switch to this profile?",
                      [name, workspace = workspace_](const Feedback& feedback) {
                          return planUsingProfile(workspace, name, feedback);
                      });
        }
        ImGui::SameLine();
        if (button("Export...")) {
            pickPath(editor_.dialogs, {"Export the profile", PathRequest::Want::NewFile, "profile.zip"},
                     [&editor = editor_, name, workspace = workspace_](const fs::path& path) {
                         exportProfile(*workspace, name, path);
                         editor.status = "Wrote " + pathText(path);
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

void openModOptions(Editor& editor, const LayerInfo& mod) {
    editor.attempt([&] { editor.dialogs.open(std::make_shared<OptionsDialog>(editor, mod)); });
}

void openProfiles(Editor& editor) {
    editor.attempt([&] { editor.dialogs.open(std::make_shared<ProfilesDialog>(editor)); });
}

void askToSaveMod(Editor& editor) {
    pickPath(
        editor.dialogs, {"Save your edits into a mod's source folder", PathRequest::Want::Folder},
        [&editor](const fs::path& folder) {
            const auto work = [&editor, folder,
                               workspace = editor.session->workspace()](const Feedback& feedback) -> Task::Finish {
                const auto saving = std::make_shared<SavingPlan>(planSavingMod(workspace, folder, feedback));
                if (!saving->plan.objections.empty()) fail("{}", join(saving->plan.objections, "\n"));
                return [&editor, saving](const std::vector<std::string>& /*warnings*/) {
                    const auto save = [&editor, saving] {
                        saving->source.write();
                        editor.deliver(std::make_shared<Plan>(saving->plan), {});
                    };
                    const std::vector<std::string> files = saving->source.changedFiles();
                    editor.dialogs.ask(
                        "Save into the folder?",
                        fmt::format("Files that change: {}. The folder is then applied in place of your shipped edits.",
                                    files.empty() ? "none" : listSome(files, 20)),
                        {{"Save", save}}, true);
                };
            };
            editor.task.start("Working out the folder", true, work);
        });
}

}  // namespace lupatch::gui
