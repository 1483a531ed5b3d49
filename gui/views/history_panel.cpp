#include "views/history_panel.h"

#include "app/revert.h"
#include "base/encoding.h"
#include "base/text.h"
#include "views/views.h"
#include "widgets/access_keys.h"
#include "widgets/controls.h"

namespace lupatch::gui {
namespace {

/// The history is read afresh, since only its latest state can be shipped on.
std::shared_ptr<const HistoryView> presentHistoryOf(const Workspace& workspace) {
    return std::make_shared<const HistoryView>(workspace.game().scope());
}

void offerRestore(Editor& editor, const FileFilter& filter) {
    offerPlan(editor, "Restore", filter.only.empty() ? "Restore the original game?" : "Restore these files?",
              [filter, workspace = editor.session->workspace()](const Feedback& feedback) {
                  Plan plan = planRestore(presentHistoryOf(*workspace), filter);
                  completeRestore(
                      plan, [&] { return workspace; }, feedback);
                  return plan;
              });
}

class RestoreFilesDialog final : public Dialog {
public:
    explicit RestoreFilesDialog(Editor& editor) : Dialog("Restore some files", 60), editor_(editor) {
        ReportSection section{.title = "Files"};
        for (const GameFile& file : editor.session->workspace()->game().files()) {
            if (!file.originalPath) continue;
            section.changes.push_back({.scriptName = file.name,
                                       .before = ShownValue{"changed"},
                                       .after = ShownValue{"original"},
                                       .copies = {{{}, files_.size()}}});
            files_.push_back(file.name);
        }
        list_.show({std::move(section)}, files_.size());
    }

    void draw() override {
        list_.drawTickButtons("file", "files");
        list_.draw(heightForList(list_.wantedHeight()), hasKeys());
        if (confirmButton("Go on...", list_.total().ticked != 0)) {
            FileFilter filter;
            for (size_t i = 0; i < files_.size(); ++i) {
                if (list_.ticks()[i]) filter.only.push_back("./" + files_[i]);
            }
            close();
            defer([this, filter] { offerRestore(editor_, filter); });
        }
        ImGui::SameLine();
        cancelButton();
    }

private:
    Editor& editor_;
    std::vector<std::string> files_;
    ChangeList list_;
};

std::string summaryOfShip(const ShipRecord& ship) {
    std::vector<std::string> parts;
    if (!ship.values.empty()) parts.push_back(counted(ship.values.size(), "value"));
    if (!ship.code.empty()) parts.push_back("the code of " + counted(ship.code.size(), "script"));
    return join(parts, ", ");
}

}  // namespace

void HistoryPanel::read() {
    workspace_ = editor_.session->workspace();
    entries_.clear();
    kept_.clear();
    problem_.clear();
    described_.reset();
    try {
        const HistoryView& view = *workspace_->history();
        for (const Blob& ship : view.history().undone) entries_.push_back({view.readShip(ship), true});
        const size_t undone = entries_.size();
        std::vector<ShipRecord> ships = view.ships();
        std::ranges::reverse(ships);
        for (ShipRecord& ship : ships) entries_.push_back({std::move(ship)});
        cursor_.moveTo(undone);
        cursor_.limitTo(entries_.size());
        for (const KeptVersion& kept : view.history().kept)
            kept_.push_back(view.shownName(kept.file) + " as " + pathText(view.versionFile(kept.digest)));
    } catch (const Error& error) {
        problem_ = error.what();
    }
}

void HistoryPanel::drawButtons() {
    if (keyButton("&Undo the last ship...", !entries_.empty() && !entries_.back().isUndone)) {
        offerPlan(editor_, "Undo", "Undo the last ship?", [workspace = workspace_](const Feedback& feedback) {
            return planUndo(presentHistoryOf(*workspace), feedback);
        });
    }
    ImGui::SameLine();
    if (keyButton("&Redo...", !entries_.empty() && entries_.front().isUndone)) {
        offerPlan(editor_, "Redo", "Bring the ship back?", [workspace = workspace_](const Feedback& feedback) {
            return planRedo(presentHistoryOf(*workspace), feedback);
        });
    }
    const bool hasOriginals = !workspace_->history()->history().ledger.files.empty();
    ImGui::SameLine(0, em(2));
    if (keyButton("Restore the &original game...", hasOriginals)) offerRestore(editor_, {});
    tip("Every file gets its original bytes. You can undo that too");
    ImGui::SameLine();
    if (keyButton("Restore some &files...", hasOriginals))
        editor_.dialogs.open(std::make_shared<RestoreFilesDialog>(editor_));
    ImGui::SameLine(0, em(1));
    if (!entries_.empty()) faint("↑ ↓ choose a ship. Tab moves between the lists.");
}

void HistoryPanel::drawList() {
    const float rowHeight = em(1) + 2 * ImGui::GetStyle().CellPadding.y;
    const float wanted = rowHeight * (static_cast<float>(entries_.size()) + 1.5F);
    if (!beginTable("ships", {{"Ship", 2.5F}, {"Time (UTC)", 10}, {"Command", -1.5F}, {"Files", 2.6F}, {"Changes", -1}},
                    std::min(wanted, ImGui::GetContentRegionAvail().y * 0.32F)))
        return;
    cursor_.scrollIntoView(rowHeight, rowHeight);
    forVisibleRows(entries_.size(), [&](size_t row) {
        const ShipRecord& ship = entries_[row].ship;
        const bool isUndone = entries_[row].isUndone;
        const ImVec4 colour = isUndone ? palette().faint : plainColour();
        ImGui::TableNextRow();
        ImGui::TableNextColumn();
        if (selectable(std::to_string(ship.number), row == cursor_.row(), ImGuiSelectableFlags_SpanAllColumns,
                       colour)) {
            cursor_.moveTo(row);
            keysGoToChanges_ = false;
        }
        cellText(timeText(ship.time), palette().faint);
        cellText(printable(ship.title) + (isUndone ? " (undone)" : ""), colour);
        cellText(std::to_string(ship.files.size()), colour);
        cellText(summaryOfShip(ship), colour);
    });
    ImGui::EndTable();
}

void HistoryPanel::drawChosen() {
    const ShipRecord& ship = entries_[cursor_.row()].ship;
    if (described_ != cursor_.row()) {
        described_ = cursor_.row();
        changes_.show(reportOfShip(workspace_->game(), ship, false));
        files_.clear();
        for (const ShippedFile& file : ship.files) files_.push_back(workspace_->history()->shownName(file.name));
    }
    text(fmt::format("Ship {}", ship.number), palette().accent);
    ImGui::SameLine();
    wrapped(files_.empty() ? "changed no file" : printable("wrote " + listSome(files_, 5)), palette().faint);
    if (files_.size() > 5) tip(printable(listSome(files_, 100)));
    changes_.draw(0, keysGoToChanges_ && windowHasKeys());
}

void HistoryPanel::draw() {
    if (workspace_ != editor_.session->workspace()) read();
    if (!problem_.empty()) return wrapped(problem_, palette().error);
    drawButtons();
    if (!kept_.empty()) wrapped(printable("Other programs' versions are kept: " + listSome(kept_, 3)), palette().faint);
    if (entries_.empty()) return faint("No ships yet.");
    if (windowHasKeys() && !ImGui::GetIO().WantTextInput) {
        if (pressed(ImGuiKey_Tab)) keysGoToChanges_ = !keysGoToChanges_;
        if (!keysGoToChanges_) cursor_.takeKeys(entries_.size());
    }
    drawList();
    drawChosen();
}

}  // namespace lupatch::gui
