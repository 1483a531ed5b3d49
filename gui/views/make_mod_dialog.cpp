// Turns what the game has been changed to, or a chosen part of that, into a mod.
#include "app/make_mod.h"

#include "base/encoding.h"
#include "base/text.h"
#include "mods/mod_file.h"
#include "mods/mod_source.h"
#include "views/views.h"
#include "widgets/access_keys.h"
#include "widgets/change_list.h"
#include "widgets/controls.h"
#include "widgets/path_picker.h"

namespace lupatch::gui {
namespace {

/// Which changes are offered.
struct ModOrigin {
    bool onlyMine = false;
    /// An untouched game to compare with, in place of the history.
    std::optional<fs::path> against;
};

std::string fileNameForMod(std::string name) {
    constexpr std::string_view kForbidden = "/\\:*?\"<>|";
    std::ranges::replace_if(
        name, [&](char c) { return kForbidden.find(c) != std::string_view::npos; }, '_');
    return name;
}

class MakeModDialog final : public Dialog {
public:
    explicit MakeModDialog(Editor& editor) : Dialog("Make a mod", 76), editor_(editor) {}

    /// Works in the background. The first call opens the dialog afterwards.
    void gather(const ModOrigin& origin) {
        const auto work = [=, this, self = shared_from_this(),
                           workspace = editor_.session->workspace()](const Feedback& feedback) -> Task::Finish {
            MakeOptions options{.onlyMine = origin.onlyMine};
            if (origin.against)
                options.against = loadGame(Scope::of(*origin.against), workspace->game().catalog(), feedback);
            Mod mod;
            std::vector<std::string> notes;
            try {
                notes = fillMod(*workspace, options, mod);
            } catch (const Error& error) {
                mod = {};
                notes = {error.what()};
            }
            return [=, this](const std::vector<std::string>& /*warnings*/) {
                if (!origin_) editor_.dialogs.open(self);
                origin_ = origin;
                whole_ = mod;
                notes_ = printable(replaceAll(listSome(notes, 3), "\n", " "));
                changes_.show(reportOfMod(workspace->game(), mod), mod.partCount());
            };
        };
        editor_.task.start("Comparing with the original game", true, work);
    }

    void draw() override {
        drawFields();
        drawOrigins();
        changes_.drawTickButtons("change", "changes");
        // Down leads from any of the fields into the list.
        const bool entersList = hasKeys() && ImGui::GetIO().WantTextInput && pressed(ImGuiKey_DownArrow);
        changes_.draw(heightForList(changes_.wantedHeight()), hasKeys());
        if (entersList) leaveTextField();
        if (!notes_.empty()) wrapped("Note: " + notes_, palette().pending);
        drawPendingEdits();
        ImGui::Separator();
        const bool isReady = changes_.total().ticked != 0 && !trim(name_).empty();
        if (confirmButton("Save as a file...", isReady)) defer([this] { askWhere(false); });
        ImGui::SameLine();
        if (keyButton("Save as &source...", isReady)) defer([this] { askWhere(true); });
        tip("A folder of text files, to edit or to keep in git");
        ImGui::SameLine();
        cancelButton();
        ImGui::SameLine(0, em(2));
        faint(whole_.hasArt() ? "A picture, record or container in it may be the game's art."
                              : "This mod holds no byte of the game, so it can be shared.");
    }

private:
    void drawFields() {
        const auto field = [](std::string_view label, float labelWidth, const char* id, std::string& words,
                              float size) {
            keyLabel(label, labelWidth);
            ImGui::SetNextItemWidth(size);
            ImGui::InputText(id, &words, ImGuiInputTextFlags_AutoSelectAll);
        };
        if (isNew()) ImGui::SetKeyboardFocusHere();
        field("&Name", 6, "##name", name_, em(22));
        ImGui::SameLine(0, em(1.5F));
        field("&Version", 0, "##version", version_, em(7));
        ImGui::SameLine(0, em(1.5F));
        field("A&uthor", 0, "##author", author_, -FLT_MIN);
        field("&Description", 6, "##description", description_, -FLT_MIN);
    }

    void drawOrigins() {
        const ModOrigin origin = origin_.value_or(ModOrigin());
        if (keyRadio("&Every change in the game", !origin.onlyMine && !origin.against)) defer([this] { gather({}); });
        ImGui::SameLine(0, em(1.5F));
        if (keyRadio("Only &mine, without other mods'", origin.onlyMine)) defer([this] { gather({.onlyMine = true}); });
        ImGui::SameLine(0, em(1.5F));
        if (keyRadio("What differs from an untouched &copy...", origin.against.has_value())) {
            pickPath(editor_.dialogs, {"The untouched game", PathRequest::Want::Folder},
                     [this](const fs::path& path) { gather({.against = path}); });
        }
        tip("For a game that another tool has changed");
    }

    void drawPendingEdits() {
        const size_t pending = editor_.session->pendingCount();
        if (pending == 0) return;
        ImGui::AlignTextToFramePadding();
        text(counted(pending, "pending edit is", "pending edits are") +
                 " not in this list: a mod holds what is shipped.",
             palette().pending);
        ImGui::SameLine();
        if (!keyButton("Shi&p first...")) return;
        close();
        defer([this] { openShipDialog(editor_); });
    }

    /// The dialog stays until the mod is written, so that a cancelled or refused path loses nothing.
    void askWhere(bool asSource) {
        Mod mod = chosenPartOf(whole_, changes_.ticks());
        mod.name = name_;
        mod.version = version_;
        mod.author = author_;
        mod.description = description_;
        mod.cleanWords();
        const std::string name = fileNameForMod(mod.name);
        const PathRequest request =
            asSource ? PathRequest{"A new or empty folder for the mod's source", PathRequest::Want::Folder, name}
                     : PathRequest{"Save the mod", PathRequest::Want::NewFile, name + ".lumod"};
        pickPath(editor_.dialogs, request, [this, mod, asSource](const fs::path& path) {
            if (asSource) {
                writeModSource(path, mod);
            } else {
                writeMod(path, mod);
            }
            editor_.report("Wrote " + pathText(path));
            close();
        });
    }

    Editor& editor_;
    std::string name_ = "My mod";
    std::string version_ = "1.0";
    std::string author_;
    std::string description_;
    /// Absent until the first changes have been gathered.
    std::optional<ModOrigin> origin_;
    /// All of those changes, ticked or not.
    Mod whole_;
    std::string notes_;
    ChangeList changes_;
};

}  // namespace

void openMakeMod(Editor& editor) {
    if (editor.finishTyping()) std::make_shared<MakeModDialog>(editor)->gather({});
}

}  // namespace lupatch::gui
