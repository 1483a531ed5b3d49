#include "views/tables_view.h"

#include "base/encoding.h"
#include "base/text.h"
#include "views/grid_cells.h"
#include "widgets/controls.h"

namespace lupatch::gui {
namespace {

constexpr ptrdiff_t kRowsInAPage = 10;
constexpr ptrdiff_t kToTheEdge = 1'000'000'000;

}  // namespace

void TablesView::load(bool sameGame) {
    if (!sameGame) grid_ = {};
    entry_.close();
    workspace_ = editor_.session->workspace();
    claims_ = claimsOf(workspace_->ledger().stack);
}

void TablesView::edit(const Cell& cell) {
    grid_.goTo(*editor_.session, cell);
    entry_.open(untouchedText_.emplace(textForTyping(cell, editor_.session->edits())), true);
    waitsAFrame_ = true;
}

bool TablesView::commit(const std::function<Edits(size_t&)>& makeEdits) {
    try {
        size_t skipped = 0;
        editor_.session->commit(makeEdits(skipped));
        editor_.status = skipped == 0 ? ""
                                      : fmt::format("Skipped {} empty, inherited, an identifier or of another type.",
                                                    counted(skipped, "cell that is", "cells that are"));
        refusal_.clear();
        return true;
    } catch (const Error& error) {
        refusal_ = error.what();
        return false;
    }
}

bool TablesView::finishTyping() {
    if (!entry_.isOpen()) return true;
    const std::string typed = entry_.text();
    if (typed != untouchedText_ &&
        !commit([&](size_t& skipped) { return grid_.editsTyping(*editor_.session, typed, skipped); })) {
        entry_.open(typed, false);
        return false;
    }
    entry_.close();
    return true;
}

void TablesView::toggleFlag() {
    const std::optional<Datum> value = datumOf(grid_.cellAt(grid_.cursor()), editor_.session->edits());
    if (!value || value->type() != DatumType::Flag) return;
    commit([&](size_t& skipped) {
        return grid_.editsTyping(*editor_.session, value->text() == "true" ? "false" : "true", skipped);
    });
}

void TablesView::takeMovingKeys() {
    const ImGuiIO& io = ImGui::GetIO();
    const ptrdiff_t step = io.KeyCtrl ? kToTheEdge : 1;
    const ptrdiff_t toEdgeWithControl = io.KeyCtrl ? kToTheEdge : 0;
    if (pressed(ImGuiKey_DownArrow)) grid_.move(step, 0, io.KeyShift);
    if (pressed(ImGuiKey_UpArrow)) grid_.move(-step, 0, io.KeyShift);
    if (pressed(ImGuiKey_RightArrow)) grid_.move(0, step, io.KeyShift);
    if (pressed(ImGuiKey_LeftArrow)) grid_.move(0, -step, io.KeyShift);
    if (pressed(ImGuiKey_PageDown)) grid_.move(kRowsInAPage, 0, io.KeyShift);
    if (pressed(ImGuiKey_PageUp)) grid_.move(-kRowsInAPage, 0, io.KeyShift);
    if (pressed(ImGuiKey_Home)) grid_.move(-toEdgeWithControl, -kToTheEdge, io.KeyShift);
    if (pressed(ImGuiKey_End)) grid_.move(toEdgeWithControl, kToTheEdge, io.KeyShift);
    if (pressed(ImGuiKey_Tab)) grid_.move(0, io.KeyShift ? -1 : 1, false);
}

void TablesView::takeKeys() {
    ImGuiIO& io = ImGui::GetIO();
    const bool isBusy =
        editor_.dialogs.isOpen() || editor_.task.isRunning() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    if (isBusy || entry_.isOpen() || ImGui::IsAnyItemActive() || !grid_.hasCells()) return;
    const Session& session = *editor_.session;
    const TableGrid::Spot cursor = grid_.cursor();
    takeMovingKeys();
    if (pressedWithControl('A')) grid_.select(grid_.lastSpot(), {}, false, false);
    if (pressedWithControl('C')) ImGui::SetClipboardText(grid_.selectionAsText(session.edits()).c_str());
    if (const char* clipboard = pressedWithControl('V') ? ImGui::GetClipboardText() : nullptr)
        commit([&](size_t& skipped) { return grid_.editsPasting(session, clipboard, skipped); });
    if (pressed(ImGuiKey_Delete))
        commit([&](size_t& skipped) { return grid_.editsTyping(session, "original", skipped); });

    if (pressed(ImGuiKey_Space)) {
        if (io.KeyCtrl) grid_.select({grid_.lastSpot().row, cursor.column}, {0, cursor.column}, false, false);
        if (io.KeyShift) grid_.select({cursor.row, grid_.lastSpot().column}, {cursor.row, 0}, false, false);
        if (!io.KeyCtrl && !io.KeyShift) toggleFlag();
    } else if (pressed(ImGuiKey_Enter) && io.KeyCtrl) {
        commit([&](size_t& skipped) { return grid_.editsFillingDown(session, skipped); });
    } else if (pressed(ImGuiKey_Enter)) {
        entry_.open(untouchedText_.emplace(textForTyping(grid_.cellAt(cursor), session.edits())), true);
        waitsAFrame_ = true;
    } else if (!io.InputQueueCharacters.empty() && io.InputQueueCharacters[0] > ' ') {
        untouchedText_.reset();
        entry_.open("", false);
    }
}

void TablesView::drawEntry() {
    ImGui::AlignTextToFramePadding();
    if (!grid_.hasCells()) return faint("No row passes the filters.");
    text(printable(grid_.cellAt(grid_.cursor()).name()), palette().accent);
    ImGui::SameLine();
    if (!entry_.isOpen() || waitsAFrame_) {
        waitsAFrame_ = false;
        return faint("Type a value, old*2 or +50%. Delete brings back the original.");
    }
    const EntryBar::Event event = entry_.draw();
    if (event == EntryBar::Event::Escaped) {
        entry_.close();
        refusal_.clear();
    } else if (event != EntryBar::Event::None && finishTyping()) {
        const ptrdiff_t step = ImGui::GetIO().KeyShift ? -1 : 1;
        if (event == EntryBar::Event::Entered) grid_.move(step, 0, false);
        if (event == EntryBar::Event::Tabbed) grid_.move(0, step, false);
    }
}

void TablesView::drawTableList() {
    std::vector<const Table*> tables = editor_.session->game().tables().all();
    std::ranges::stable_sort(tables, {}, &Table::origin);
    if (!tables.empty() && !editor_.session->game().tables().find(grid_.query.table)) grid_.query = {tables[0]->name};
    forVisibleRows(tables.size(), [&](size_t i) {
        const Table& table = *tables[i];
        const bool isFoundByShape = table.origin == Table::Origin::Shape;
        const bool chosen =
            selectable(printable(isFoundByShape ? table.name : table.label), table.name == grid_.query.table, 0,
                       isFoundByShape ? palette().faint : plainColour());
        tip(fmt::format("{}: {}", printable(table.label), counted(table.rows.size(), "row")));
        if (chosen && finishTyping()) grid_.query = {table.name};
    });
}

void TablesView::draw() {
    if (ImGui::BeginChild("tables", {std::min(em(12.5F), ImGui::GetContentRegionAvail().x * 0.18F), 0}, true))
        drawTableList();
    ImGui::EndChild();
    ImGui::SameLine();
    ImGui::BeginChild("grid");
    grid_.refresh(*editor_.session);
    if (grid_.table()) {
        takeKeys();
        ImGui::PushAllowKeyboardFocus(false);
        ImGui::SetNextItemWidth(em(11));
        std::string columns = grid_.query.columns;
        const bool columnsChanged = ImGui::InputTextWithHint("##columns", "Only these columns", &columns);
        ImGui::PopAllowKeyboardFocus();
        ImGui::SameLine();
        drawEntry();
        for (const std::string& line : {refusal_, grid_.problem()}) {
            if (!line.empty()) wrapped(line, palette().error);
        }
        const GridClick click =
            drawGridCells(grid_, *editor_.session, claims_, entry_.isOpen() ? &entry_.text() : nullptr);
        if (click == GridClick::Ticked) toggleFlag();
        if (click == GridClick::Opened)
            entry_.open(untouchedText_.emplace(textForTyping(grid_.cellAt(grid_.cursor()), editor_.session->edits())),
                        false);
        if (columnsChanged) grid_.query.columns = columns;
    } else {
        faint("This game has no tables.");
    }
    ImGui::EndChild();
}

}  // namespace lupatch::gui
