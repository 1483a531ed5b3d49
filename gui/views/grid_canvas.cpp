#include "views/grid_canvas.h"

#include "base/encoding.h"
#include "views/grid_header.h"
#include "views/grid_painter.h"
#include "widgets/controls.h"

namespace lupatch::gui {
namespace {

/// The least change of `scroll` that shows all from `first` to `last` in a room of that size.
float scrolledToShow(float scroll, float first, float last, float room) {
    return std::max(0.0F, std::min(first, std::max(scroll, last - room)));
}

bool isOfType(const TableCell& cell, DatumType type) {
    return !cell.copies.empty() && !cell.isInherited && !cell.copies[0].use->isComputed() &&
           cell.copies[0].use->type == type;
}

}  // namespace

float GridFrame::leftOf(const GridColumn& column) const {
    return topLeft.x + (column.content == GridColumn::Content::Names ? 0 : column.left - scroll.x);
}

bool GridFrame::shows(const GridColumn& column) const {
    return column.content == GridColumn::Content::Names ||
           (leftOf(column) < bottomRight.x && leftOf(column) + column.width > namesRight());
}

void GridFrame::clipTo(const GridColumn& column, float top, float bottom) const {
    const float least = column.content == GridColumn::Content::Names ? topLeft.x : namesRight();
    ImGui::PushClipRect({std::max(leftOf(column), least), top}, {leftOf(column) + column.width, bottom}, true);
}

size_t GridFrame::rowAt(float y, size_t rowCount) const {
    return std::min(static_cast<size_t>(std::max(0.0F, (y - topOf(0)) / rowHeight)), rowCount - 1);
}

const GridColumn& GridFrame::columnAt(float x) const {
    if (x < namesRight()) return columns->front();
    const auto holdsIt = [&](const GridColumn& column) { return x < leftOf(column) + column.width; };
    return *std::find_if(columns->begin(), columns->end() - 1, holdsIt);
}

GridFrame GridCanvas::beginFrame(TableGrid& grid, const std::vector<GridColumn>& columns, float headerHeight,
                                 float rowHeight) {
    const ImVec2 corner = ImGui::GetWindowPos();
    const ImVec2 size = ImGui::GetWindowSize();
    const float bar = ImGui::GetStyle().ScrollbarSize;
    const ImVec2 room{size.x - bar, size.y - (ImGui::GetScrollMaxX() > 0 ? bar : 0)};
    GridFrame frame{
        &columns,     corner,   {corner.x + room.x, corner.y + room.y}, {ImGui::GetScrollX(), ImGui::GetScrollY()},
        headerHeight, rowHeight};
    rowsInAPage_ = static_cast<size_t>(std::max(1.0F, (room.y - headerHeight) / rowHeight));
    // A field or a message that opens takes its room from the grid, and must not push the cursor out of view.
    if (room.y < lastHeight_ && !grid.toReveal) grid.toReveal = {grid.cursor().row, SIZE_MAX};
    lastHeight_ = room.y;
    if (const std::optional<TableGrid::Spot> spot = std::exchange(grid.toReveal, std::nullopt)) {
        const float top = static_cast<float>(spot->row) * rowHeight;
        frame.scroll.y = scrolledToShow(frame.scroll.y, top, top + rowHeight, room.y - headerHeight);
        if (spot->column < grid.columnCount()) {
            const GridColumn& column = columns[spot->column + 1];
            const float names = columns[0].width;
            frame.scroll.x =
                scrolledToShow(frame.scroll.x, column.left - names, column.right() - names, room.x - names);
        }
        ImGui::SetScrollX(frame.scroll.x);
        ImGui::SetScrollY(frame.scroll.y);
    }
    return frame;
}

GridClick GridCanvas::takeClick(TableGrid& grid, const GridFrame& frame) {
    const ImGuiIO& io = ImGui::GetIO();
    const GridColumn& column = frame.columnAt(io.MousePos.x);
    const TableGrid::Spot spot{frame.rowAt(io.MousePos.y, grid.rowCount()), column.position};
    const bool isOnNames = column.content == GridColumn::Content::Names;
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
        if (!grid.isSelected(spot)) grid.select(spot, spot);
        return GridClick::CellMenu;
    }
    drag_ = isOnNames ? Drag::Rows : Drag::Cells;
    const TableGrid::Spot farCorner{spot.row, isOnNames ? grid.lastSpot().column : spot.column};
    if (io.KeyShift) {
        grid.select({grid.cursor().row, isOnNames ? 0 : grid.cursor().column}, farCorner);
        return GridClick::None;
    }
    grid.select(spot, farCorner, io.KeyCtrl);
    if (io.KeyCtrl) return GridClick::None;
    const float fromLeft = io.MousePos.x - frame.leftOf(column);
    if (isOnNames) return fromLeft < em(kRoomForMark) ? GridClick::PickColour : GridClick::None;
    const bool isOnCell = column.content == GridColumn::Content::Cells;
    if (isOfType(grid.contentAt(spot), DatumType::Flag))
        return isOnCell && std::abs(fromLeft - column.width / 2) < em(0.7F) ? GridClick::Toggle : GridClick::None;
    const bool isOnArrow = isOnCell && offersChoices(grid, spot) && fromLeft > column.width - em(kRoomForMark);
    if (!isOnArrow && !ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) return GridClick::None;
    grid.select(spot, spot);
    drag_ = Drag::None;
    return GridClick::Type;
}

GridClick GridCanvas::takeMouse(TableGrid& grid, const GridFrame& frame) {
    const float bottom = std::min(frame.bottomRight.y, frame.topOf(grid.rowCount()));
    const float right = std::min(frame.bottomRight.x, frame.topLeft.x + frame.columns->back().right() - frame.scroll.x);
    ImGui::SetCursorScreenPos({frame.topLeft.x, frame.bodyTop()});
    ImGui::InvisibleButton("cells",
                           {std::max(1.0F, right - frame.topLeft.x), std::max(1.0F, bottom - frame.bodyTop())});
    if (ImGui::IsItemClicked() || ImGui::IsItemClicked(ImGuiMouseButton_Right)) return takeClick(grid, frame);
    if (!ImGui::IsItemActive()) drag_ = Drag::None;
    if (drag_ == Drag::None || !ImGui::IsMouseDragging(ImGuiMouseButton_Left)) return GridClick::None;

    // Past an edge, the cell just beyond it is selected and brought into view, so dragging scrolls.
    const ImVec2 mouse = ImGui::GetMousePos();
    const float y = std::clamp(mouse.y, frame.bodyTop() - 1, frame.bottomRight.y + 1);
    const GridColumn& column = frame.columnAt(std::clamp(mouse.x, frame.namesRight(), frame.bottomRight.x + 1));
    TableGrid::Spot spot{frame.rowAt(y, grid.rowCount()),
                         drag_ == Drag::Rows ? grid.lastSpot().column : column.position};
    if (drag_ == Drag::Cells && mouse.x < frame.namesRight() && spot.column > 0) --spot.column;
    grid.stretchTo(spot);
    grid.toReveal = {spot.row, drag_ == Drag::Rows ? SIZE_MAX : spot.column};
    return GridClick::None;
}

void GridCanvas::showTip(const TableGrid& grid, const GridFrame& frame, const CellLooks& looks,
                         const Edits& edits) const {
    if (!ImGui::IsItemHovered() || drag_ != Drag::None || typed) return;
    const GridColumn& column = frame.columnAt(ImGui::GetMousePos().x);
    const size_t row = frame.rowAt(ImGui::GetMousePos().y, grid.rowCount());
    if (column.content == GridColumn::Content::Cells)
        return tip(looks.describe(grid.cellAt({row, column.position}), edits));
    const TableRow& named = grid.rowAt(row);
    tip(printable(named.name) + (named.label.empty() ? "" : "\n" + printable(named.label)));
}

GridClick GridCanvas::draw(TableGrid& grid, const CellLooks& looks, const Edits& edits, float height) {
    const ImGuiStyle& style = ImGui::GetStyle();
    const std::vector<GridColumn>& columns =
        layout_.arrange(grid, looks, edits, ImGui::GetContentRegionAvail().x - style.ScrollbarSize - 1);
    const float headerHeight = 2 * ImGui::GetFrameHeight() + 2;
    const float rowHeight = std::floor(em(isTextTable(grid.page().table()) ? 2.4F : 1.4F));
    ImGui::SetNextWindowContentSize(
        {columns.back().right(), headerHeight + static_cast<float>(grid.rowCount()) * rowHeight});
    ImGui::PushStyleColor(ImGuiCol_ChildBg, ImGui::GetStyleColorVec4(ImGuiCol_FrameBg));
    GridClick click = GridClick::None;
    const bool isSeen = ImGui::BeginChild(
        "canvas", {0, height}, false, ImGuiWindowFlags_HorizontalScrollbar | ImGuiWindowFlags_AlwaysVerticalScrollbar);
    ImGui::PopStyleColor();
    if (isSeen) {
        const bool asksForFilter = std::exchange(focusesFilter, false) && grid.columnCount() != 0;
        if (asksForFilter) grid.toReveal = grid.cursor();
        const GridFrame frame = beginFrame(grid, columns, headerHeight, rowHeight);
        if (grid.hasCells()) {
            click = takeMouse(grid, frame);
            showTip(grid, frame, looks, edits);
            paintGridBody(grid, layout_, frame, looks, edits, typed, refused);
            belowCursor_ = {std::max(frame.leftOf(columns[grid.cursor().column + 1]), frame.namesRight()),
                            std::clamp(frame.topOf(grid.cursor().row + 1), frame.bodyTop(),
                                       std::max(frame.bodyTop(), frame.bottomRight.y))};
        }
        drawGridHeader(grid, layout_, frame, asksForFilter);
    }
    ImGui::EndChild();
    return click;
}

}  // namespace lupatch::gui
