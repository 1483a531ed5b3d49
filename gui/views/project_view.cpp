#include "views/project_view.h"

#include <imgui_stdlib.h>

#include "base/encoding.h"
#include "base/text.h"
#include "mods/source_edit.h"
#include "state/project.h"
#include "views/views.h"
#include "widgets/access_keys.h"
#include "widgets/controls.h"
#include "widgets/path_picker.h"

namespace lupatch::gui {

void ProjectView::follow() {
    if (folder_ == editor_.project()->folder && describedFor_.lock() == editor_.session->workspace()) return;
    if (folder_ != editor_.project()->folder) form_ = onDisk_ = {};
    folder_ = editor_.project()->folder;
    describe();
}

void ProjectView::describe() {
    describedFor_ = editor_.session->workspace();
    problem_.clear();
    isReadable_ = false;
    try {
        if (form_ == onDisk_) form_ = onDisk_ = readModForm(toPath(folder_));
        isReadable_ = true;
        content_.show(reportOfMod(editor_.session->workspace()->game(), ModSourceEdit(toPath(folder_)).read()));
    } catch (const Error& error) {
        problem_ = error.what();
    }
}

bool ProjectView::checkDisk() {
    if (folder_.empty() || form_ != onDisk_ || ImGui::IsAnyItemActive()) return false;
    try {
        if (readModForm(toPath(folder_)) == onDisk_ && isReadable_) return false;
    } catch (const Error&) {
        if (!isReadable_) return false;
    }
    describe();
    return true;
}

bool ProjectView::finishTyping() {
    if (form_ == onDisk_) return true;
    const auto write = [this] {
        writeModForm(toPath(folder_), form_);
        onDisk_ = form_;
        describe();
    };
    const auto takeTheirs = [this] {
        form_ = onDisk_;
        describe();
    };
    try {
        if (readModForm(toPath(folder_)) == onDisk_) {
            write();
            return true;
        }
        editor_.dialogs.ask("The mod's folder has changed", "Another program has saved in it since you began to type.",
                            {{"Keep what I typed", write}, {"Take the folder's", takeTheirs}});
    } catch (const Error& error) {
        editor_.dialogs.ask("What you typed cannot be saved", error.what(), {{"Drop what I typed", takeTheirs}});
    }
    return false;
}

void ProjectView::save(bool thenBuilds) {
    if (!editor_.finishTyping()) return;
    Editor& editor = editor_;
    const std::function<void()> build = thenBuilds ? [&editor] { buildProject(editor); } : std::function<void()>();
    if (editor.session->pendingCount() == 0) return saveProject(editor, build);
    openShipDialog(editor, {.afterSaving = build});
}

void ProjectView::drawStart() {
    const auto open = [this](const fs::path& path) { openProject(editor_, path); };
    heading("Make a mod");
    wrapped(
        "A mod lives in a folder of plain files. While it is open, the values, rows, words, code and pictures that you "
        "ship are saved there, and one button builds the file to share.");
    ImGui::Spacing();
    if (keyButton("Start a &new mod..."))
        pickPath(editor_.dialogs, {"A new or empty folder for the mod", PathRequest::Want::Folder, "my-mod"}, open);
    ImGui::SameLine();
    if (keyButton("&Open a mod's folder..."))
        pickPath(editor_.dialogs, {"The folder with the mod's mod.toml", PathRequest::Want::Folder}, open);
    ImGui::SameLine();
    if (keyButton("&Make a mod of chosen changes...")) openMakeMod(editor_);
    tip("Also of what another tool has changed in a copy of the game");
}

void ProjectView::drawButtons() {
    if (keyButton("&Save")) editor_.attempt([this] { save(false); });
    tip("Move your edits into the folder, and apply it to the game (Ctrl+S)");
    ImGui::SameLine();
    if (keyButton("&Build the file to share")) editor_.attempt([this] { save(true); });
    tip("Save, and write " + printable(folder_) + ".lumod");
    ImGui::SameLine();
    if (keyButton("Add a &container...")) {
        pickPath(editor_.dialogs, {"A container that the game lacks"}, [this](const fs::path& path) {
            addContainerToSource(toPath(folder_), path);
            save(false);
        });
    }
    ImGui::SameLine();
    if (keyButton("C&lose the mod") && finishTyping()) closeProject(editor_);
    ImGui::SameLine();
    faint(shortenedToFit(printable(folder_), ImGui::GetContentRegionAvail().x));
}

void ProjectView::field(const char* id, std::string& words, float width, const char* hint) {
    ImGui::SetNextItemWidth(width);
    ImGui::InputTextWithHint(id, hint, &words, ImGuiInputTextFlags_AutoSelectAll);
    if (ImGui::IsItemDeactivated()) isToBeWritten_ = true;
}

void ProjectView::drawWords() {
    keyLabel("&Name", 6);
    field("##name", form_.name, -em(11));
    ImGui::SameLine();
    keyLabel("&Version");
    field("##version", form_.version, -FLT_MIN);
    keyLabel("A&uthor", 6);
    field("##author", form_.author, -FLT_MIN);
    keyLabel("&Description", 6);
    field("##description", form_.description, -FLT_MIN);
}

void ProjectView::drawOptions() {
    ImGui::AlignTextToFramePadding();
    text("Options, which players can change", palette().accent);
    ImGui::SameLine();
    const bool adds = keyButton("Add an &option");
    if (adds) form_.options.push_back({fmt::format("option{}", form_.options.size() + 1), "1"});
    tip("Its default is a number, true, false or a word. A constant in capitals at the top of your code is one too");
    std::optional<size_t> removed;
    for (size_t i = 0; i < form_.options.size(); ++i) {
        ModForm::Option& option = form_.options[i];
        ImGui::PushID(static_cast<int>(i));
        if (adds && i + 1 == form_.options.size()) ImGui::SetKeyboardFocusHere();
        for (const auto& [words, width, hint] : {std::tuple(&option.name, 7.0F, "name"),
                                                 {&option.initial, 4.5F, "default"},
                                                 {&option.low, 3.5F, "from"},
                                                 {&option.high, 3.5F, "to"},
                                                 {&option.choices, 8.5F, "or: easy, hard"},
                                                 {&option.help, -2.2F, "what it does"}}) {
            field(fmt::format("##{}", hint).c_str(), *words, em(width), hint);
            tip(hint);
            ImGui::SameLine();
        }
        if (button("×")) removed = i;
        tip("Remove this option");
        ImGui::PopID();
    }
    if (removed) form_.options.erase(form_.options.begin() + static_cast<ptrdiff_t>(*removed));
    isToBeWritten_ = isToBeWritten_ || adds || removed;
}

void ProjectView::drawForm() {
    drawWords();
    ImGui::Spacing();
    drawOptions();
    ImGui::Spacing();
    faint("A line is a value, or a formula such as  bear.*.health = old * grit");
    keyLabel("Values and &formulas");
    ImGui::NewLine();
    ImGui::PushFont(codeFont());
    ImGui::InputTextMultiline("##values", &form_.values, {-FLT_MIN, std::max(em(6), ImGui::GetContentRegionAvail().y)});
    ImGui::PopFont();
    if (ImGui::IsItemDeactivated()) isToBeWritten_ = true;
}

void ProjectView::drawContent() {
    const Session& session = *editor_.session;
    if (!session.workspace()->ledger().stack.own().empty() || !session.pending().empty())
        wrapped("You have edits that are not in the mod yet. Save puts them there.", palette().pending);
    if (!problem_.empty()) return wrapped(printable(problem_), palette().error);
    text("What the mod holds", palette().accent);
    content_.draw(0, false);
}

void ProjectView::draw() {
    if (!editor_.project()) return drawStart();
    follow();
    drawButtons();
    ImGui::Separator();
    if (isReadable_) {
        pane("form", {std::min(em(44), ImGui::GetContentRegionAvail().x / 2), 0}, false, [this] { drawForm(); });
        ImGui::SameLine(0, em(1));
    }
    pane("content", {}, false, [this] { drawContent(); });
    if (std::exchange(isToBeWritten_, false)) finishTyping();
}

}  // namespace lupatch::gui
