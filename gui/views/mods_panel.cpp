#include "views/mods_panel.h"

#include <numeric>

#include "app/mod_list.h"

#include "base/encoding.h"
#include "base/text.h"
#include "mods/mod_file.h"
#include "views/cell_look.h"
#include "views/views.h"
#include "widgets/access_keys.h"
#include "widgets/controls.h"
#include "widgets/path_picker.h"

namespace lupatch::gui {
namespace {

std::string summaryOfMod(const InstalledMod& mod) {
    std::vector<std::string> parts;
    if (mod.values != 0) parts.push_back(counted(mod.values, "value"));
    if (!mod.scripts.empty()) parts.push_back("the code of " + counted(mod.scripts.size(), "script"));
    return join(parts, ", ");
}

size_t conflictsWonBy(const InstalledMod& mod) {
    return static_cast<size_t>(std::ranges::count(mod.contests, mod.info.title(), &Contest::winner));
}

void askToBuildMod(Editor& editor) {
    pickPath(editor.dialogs, {"The source folder to build", PathRequest::Want::Folder},
             [&editor](const fs::path& folder) {
                 const PathRequest request{"Save the mod", PathRequest::Want::NewFile,
                                           pathText(folder.filename()) + ".lumod"};
                 pickPath(editor.dialogs, request, [&editor, mod = readMod(folder)](const fs::path& path) {
                     writeMod(path, mod);
                     editor.status = "Wrote " + pathText(path);
                     for (const std::string& note : mod.notes()) editor.status += "; " + note;
                 });
             });
}

}  // namespace

void ModsPanel::read() {
    workspace_ = editor_.session->workspace();
    mods_.clear();
    problem_.clear();
    hasDetails_ = false;
    try {
        mods_ = installedMods(*workspace_);
    } catch (const Error& error) {
        problem_ = error.what();
    }
    order_.resize(mods_.size());
    std::iota(order_.begin(), order_.end(), 0);
    for (size_t row = 0; row < mods_.size(); ++row) {
        if (mods_[row].info.name == described_) cursor_.moveTo(row);
    }
    cursor_.limitTo(mods_.size());
}

void ModsPanel::moveChosenTo(size_t row) {
    const size_t mod = order_[cursor_.row()];
    std::erase(order_, mod);
    order_.insert(order_.begin() + static_cast<ptrdiff_t>(row), mod);
    cursor_.moveTo(row);
}

void ModsPanel::forgetNewOrder() {
    cursor_.moveTo(order_[cursor_.row()]);
    std::ranges::sort(order_);
}

void ModsPanel::offerOrder() {
    std::vector<std::string> names;
    for (const size_t mod : order_) names.push_back(mods_[mod].info.name);
    forgetNewOrder();
    offerPlan(
        editor_, "Reorder", "Change the order of the mods?", [names, workspace = workspace_](const Feedback& feedback) {
            Plan plan = planOrderingMods(workspace, names, feedback);
            plan.notes.insert(plan.notes.begin(), "the new order, in which later mods win: " + listSome(names, 20));
            return plan;
        });
}

void ModsPanel::offerSwitch(const LayerInfo& mod) {
    offerPlan(editor_, mod.enabled ? "Switch off" : "Switch on",
              fmt::format("Switch {} {}?", replaceAll(printable(mod.name), "#", " "), mod.enabled ? "off" : "on"),
              [mod, workspace = workspace_](const Feedback& feedback) {
                  return planSwitchingMods(workspace, {mod.name}, !mod.enabled, feedback);
              });
}

void ModsPanel::offerRemoval(const LayerInfo& mod) {
    offerPlan(editor_, "Remove", fmt::format("Remove {}?", replaceAll(printable(mod.name), "#", " ")),
              [mod, workspace = workspace_](const Feedback& feedback) {
                  return planRemovingMod(workspace, mod.name, feedback);
              });
}

void ModsPanel::takeKeys() {
    if (pressed(ImGuiKey_Tab)) {
        const Focus afterChanges = conflicts_.empty() ? Focus::Mods : Focus::Conflicts;
        focus_ = focus_ == Focus::Mods ? Focus::Changes : focus_ == Focus::Changes ? afterChanges : Focus::Mods;
    }
    if (isReordered() && pressed(ImGuiKey_Escape)) {
        isDragging_ = false;
        forgetNewOrder();
    }
    if (focus_ == Focus::Conflicts) conflictCursor_.takeKeys(conflicts_.size());
    if (focus_ != Focus::Mods || isDragging_) return;
    cursor_.takeKeys(mods_.size());
    const size_t row = cursor_.row();
    if (ImGui::GetIO().KeyAlt && pressed(ImGuiKey_UpArrow) && row > 0) moveChosenTo(row - 1);
    if (ImGui::GetIO().KeyAlt && pressed(ImGuiKey_DownArrow) && row + 1 < mods_.size()) moveChosenTo(row + 1);
    if (isReordered()) {
        if (pressed(ImGuiKey_Enter)) offerOrder();
    } else if (pressed(ImGuiKey_Space)) {
        offerSwitch(modAt(row).info);
    } else if (pressed(ImGuiKey_Delete)) {
        offerRemoval(modAt(row).info);
    }
}

void ModsPanel::drawButtons() {
    if (isReordered() && !isDragging_) {
        if (mainButton("Ship this order...")) offerOrder();
        ImGui::SameLine();
        if (button("Put them back")) forgetNewOrder();
        ImGui::SameLine();
        return text("The game does not have this order yet. Enter ships it, and Escape puts the mods back.",
                    palette().pending);
    }
    const auto apply = [this](const fs::path& path) { openApplyMods(editor_, {path}); };
    if (keyButton("&Apply a file...")) pickPath(editor_.dialogs, {"Apply a mod"}, apply);
    tip("A .lumod or a .srpatch. You can also drop several on the window");
    ImGui::SameLine();
    if (keyButton("Apply a source &folder..."))
        pickPath(editor_.dialogs, {"Apply a mod's source folder", PathRequest::Want::Folder}, apply);
    ImGui::SameLine();
    if (keyButton("&Make a mod...")) openMakeMod(editor_);
    ImGui::SameLine();
    if (keyButton("&Build from source...")) askToBuildMod(editor_);
    tip("Make a .lumod of a source folder");
    ImGui::SameLine();
    if (keyButton("Sa&ve edits to a folder...")) askToSaveMod(editor_);
    tip("Move your shipped edits into a mod's source folder");
    if (keyButton("&Options...", !mods_.empty())) openModOptions(editor_, modAt(cursor_.row()).info);
    ImGui::SameLine();
    if (keyButton("Prof&iles...")) openProfiles(editor_);
    ImGui::SameLine();
    if (keyButton("&Remove...", !mods_.empty())) offerRemoval(modAt(cursor_.row()).info);
    ImGui::SameLine(0, em(1));
    if (!mods_.empty()) faint("Later mods win. Drag one, or use Alt+↑ ↓. Space switches.");
}

void ModsPanel::drawMod(size_t row, float height) {
    const InstalledMod& mod = modAt(row);
    const ImVec4 colour = mod.info.enabled ? plainColour() : palette().faint;
    ImGui::TableNextRow(0, height);
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    ImGui::Selectable(std::to_string(row + 1).c_str(), false,
                      ImGuiSelectableFlags_SpanAllColumns | ImGuiSelectableFlags_AllowItemOverlap);
    if (ImGui::IsItemActivated()) {
        cursor_.moveTo(row);
        focus_ = Focus::Mods;
        isDragging_ = true;
    }
    if (row == cursor_.row()) {
        ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg1,
                               ImGui::GetColorU32(ImGuiCol_Header, focus_ == Focus::Mods ? 1 : 0.4F));
    }
    ImGui::TableNextColumn();
    bool enabled = mod.info.enabled;
    ImGui::BeginDisabled(isReordered());
    if (ImGui::Checkbox("##enabled", &enabled)) offerSwitch(mod.info);
    ImGui::EndDisabled();
    cellText(printable(mod.info.name), colour);
    cellText(printable(mod.info.version), colour);
    cellText(printable(mod.info.author), palette().faint);
    cellText(printable(replaceAll(mod.info.description, "\n", " ")), palette().faint);
    cellText(summaryOfMod(mod), colour);
    const size_t won = conflictsWonBy(mod);
    const size_t lost = mod.contests.size() - won;
    cellText(mod.contests.empty() ? "" : fmt::format("wins {}, loses {}", won, lost),
             lost == 0 ? palette().shipped : palette().pending);
}

/// The dragged mod takes the place of the row under the pointer, and letting go offers the order.
void ModsPanel::followDrag(float firstRowTop, float rowHeight) {
    if (ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
        const float row = (ImGui::GetMousePos().y - firstRowTop) / rowHeight;
        moveChosenTo(static_cast<size_t>(std::clamp(row, 0.0F, static_cast<float>(mods_.size() - 1))));
    }
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;
    isDragging_ = false;
    const ImGuiIO& io = ImGui::GetIO();
    const bool hasMoved =
        io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] >= io.MouseDragThreshold * io.MouseDragThreshold;
    if (hasMoved && isReordered()) offerOrder();
}

void ModsPanel::drawList() {
    const float padding = 2 * ImGui::GetStyle().CellPadding.y;
    const float rowHeight = ImGui::GetFrameHeight() + padding;
    const float headerHeight = em(1) + padding;
    const float wanted = headerHeight + rowHeight * (static_cast<float>(mods_.size()) + 0.5F);
    const float top = ImGui::GetCursorScreenPos().y;
    if (!beginTable("mods",
                    {{"", 1.6F},
                     {"On", 1.6F},
                     {"Mod", -1},
                     {"Version", 4.5F},
                     {"Author", -0.6F},
                     {"Description", -1.8F},
                     {"Changes", -1.2F},
                     {"Conflicts", 9}},
                    std::min(wanted, ImGui::GetContentRegionAvail().y * 0.42F)))
        return;
    // The game may be read again in the middle of a drag, and the list with it.
    if (editor_.task.isRunning()) isDragging_ = false;
    if (isDragging_) followDrag(top + headerHeight - ImGui::GetScrollY(), rowHeight);
    cursor_.scrollIntoView(rowHeight, headerHeight);
    forVisibleRows(
        mods_.size(), [&](size_t row) { drawMod(row, rowHeight); }, rowHeight);
    ImGui::EndTable();
}

void ModsPanel::drawConflicts() {
    const float rowHeight = em(1) + 2 * ImGui::GetStyle().CellPadding.y;
    if (!beginTable("conflicts", {{"Conflict", -1.5F}, {"Winner", -1}, {"Over", -1.5F}})) return;
    conflictCursor_.scrollIntoView(rowHeight, rowHeight);
    forVisibleRows(conflicts_.size(), [&](size_t row) {
        const Contest& contest = conflicts_[row];
        ImGui::TableNextRow();
        if (focus_ == Focus::Conflicts && row == conflictCursor_.row())
            ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg1, ImGui::GetColorU32(ImGuiCol_Header));
        cellText(printable(contest.name));
        tip(printableLines(contest.leftOut));
        cellText(printable(contest.winner), contest.winner == described_ ? palette().shipped : palette().pending);
        cellText(printable(listSome(contest.losers) + (contest.builders.empty() ? "" : "; " + contest.remark())),
                 palette().faint);
    });
    ImGui::EndTable();
}

void ModsPanel::drawDetails() {
    const InstalledMod& mod = modAt(cursor_.row());
    if (!hasDetails_ || described_ != mod.info.name) {
        hasDetails_ = true;
        described_ = mod.info.name;
        conflicts_.assign(mod.contests.begin(), mod.contests.end());
        conflictCursor_.moveTo(0);
        changes_.show(reportOfInstalledMod(*workspace_, mod.info));
    }
    text(printable(mod.info.enabled ? "What " + mod.info.name + " does" : "What " + mod.info.name + " would do"),
         palette().accent);
    ImGui::SameLine();
    faint("Tab moves between the lists.");
    if (!mod.info.description.empty()) wrapped(printable(replaceAll(mod.info.description, "\n", " ")));
    if (mod.info.enabled && !mod.note().empty()) wrapped(printable(mod.note()), palette().pending);
    const float conflictsHeight = std::min(em(1.3F) * (static_cast<float>(conflicts_.size()) + 1.6F), em(9));
    changes_.draw(conflicts_.empty() ? 0 : -conflictsHeight, focus_ == Focus::Changes && windowHasKeys());
    if (!conflicts_.empty()) drawConflicts();
}

void ModsPanel::draw() {
    if (workspace_ != editor_.session->workspace()) read();
    if (!problem_.empty()) return wrapped(problem_, palette().error);
    const bool hasKeys = windowHasKeys() && !ImGui::GetIO().WantTextInput && !editor_.task.isRunning();
    if (hasKeys && !mods_.empty()) takeKeys();
    drawButtons();
    if (mods_.empty()) return faint("No mod is applied. Drop a .lumod, a .srpatch or a source folder on the window.");
    drawList();
    drawDetails();
}

}  // namespace lupatch::gui
