// The keys of a grid while no cell is being typed in.
#include "views/grid_view.h"
#include "widgets/controls.h"

namespace lupatch::gui {
namespace {

constexpr ptrdiff_t kToTheEdge = 1'000'000'000;

}  // namespace

void GridView::takeMovingKeys() {
    const ImGuiIO& io = ImGui::GetIO();
    const ptrdiff_t step = io.KeyCtrl ? kToTheEdge : 1;
    const ptrdiff_t toEdgeWithControl = io.KeyCtrl ? kToTheEdge : 0;
    const auto page = static_cast<ptrdiff_t>(canvas_.rowsInAPage());
    if (pressed(ImGuiKey_DownArrow)) grid_.move(step, 0, io.KeyShift);
    if (pressed(ImGuiKey_UpArrow)) grid_.move(-step, 0, io.KeyShift);
    if (pressed(ImGuiKey_RightArrow)) grid_.move(0, step, io.KeyShift);
    if (pressed(ImGuiKey_LeftArrow)) grid_.move(0, -step, io.KeyShift);
    if (pressed(ImGuiKey_PageDown) && !io.KeyCtrl) grid_.move(page, 0, io.KeyShift);
    if (pressed(ImGuiKey_PageUp) && !io.KeyCtrl) grid_.move(-page, 0, io.KeyShift);
    if (pressed(ImGuiKey_Home)) grid_.move(-toEdgeWithControl, -kToTheEdge, io.KeyShift);
    if (pressed(ImGuiKey_End)) grid_.move(toEdgeWithControl, kToTheEdge, io.KeyShift);
    if (pressed(ImGuiKey_Tab)) grid_.moveOn(io.KeyShift);
    if (pressed(ImGuiKey_Enter) && !io.KeyCtrl) grid_.move(io.KeyShift ? -1 : 1, 0);
}

void GridView::takeKeys() {
    const ImGuiIO& io = ImGui::GetIO();
    if (!editor_.takesKeys() || entry_.isOpen() || hadOtherField_ || ImGui::IsAnyItemActive() || !grid_.hasCells())
        return;
    const TableGrid::Spot cursor = grid_.cursor();
    takeMovingKeys();
    if (pressed(ImGuiKey_Escape)) forget();
    if (pressed(ImGuiKey_Space)) {
        if (io.KeyCtrl) grid_.select({0, cursor.column}, {grid_.lastSpot().row, cursor.column});
        if (io.KeyShift) grid_.select({cursor.row, 0}, {cursor.row, grid_.lastSpot().column});
        if (!io.KeyCtrl && !io.KeyShift) toggleFlag();
    } else if (pressed(ImGuiKey_Enter) && io.KeyCtrl) {
        fillDown();
    } else if (pressed(ImGuiKey_Delete)) {
        io.KeyCtrl ? changeRow(RowAction::Remove) : backToOriginal();
    } else if (pressedWithControl('N') || pressedWithControl('G')) {
        changeRow(pressedWithControl('N') ? RowAction::Duplicate : RowAction::SetInLevel);
    } else if (ImGui::IsKeyPressed(kKeyF2, false) || pressed(ImGuiKey_Insert)) {
        startTyping();
    } else if (!io.InputQueueCharacters.empty() && io.InputQueueCharacters[0] > ' ') {
        openEntry("", EntryBar::Start::ByTyping);
    }
}

}  // namespace lupatch::gui
