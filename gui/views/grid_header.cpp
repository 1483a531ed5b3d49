#include "views/grid_header.h"

#include "base/encoding.h"
#include "base/text.h"
#include "views/grid_painter.h"
#include "widgets/controls.h"

namespace lupatch::gui {
namespace {

/// In lines of text.
constexpr float kResizeGrip = 0.35F;

/// Upwards, then downwards, then in the table's own order.
void sortOnward(TableGrid::Query& query, const std::string& column) {
    const bool sorted = query.sortBy == column;
    query.sortBy = sorted && query.descends ? "" : column;
    query.descends = sorted && !query.descends;
}

void selectColumn(TableGrid& grid, const GridColumn& column, bool stretches) {
    if (!grid.hasCells()) return;
    if (column.content == GridColumn::Content::Names) return grid.select({}, grid.lastSpot());
    if (stretches) return grid.stretchTo({grid.lastSpot().row, column.position});
    const ImGuiIO& io = ImGui::GetIO();
    grid.select({0, io.KeyShift ? grid.cursor().column : column.position}, {grid.lastSpot().row, column.position},
                io.KeyCtrl);
}

void drawHeadingMenu(TableGrid& grid, const GridColumn& column) {
    if (!ImGui::BeginPopupContextItem("menu")) return;
    TableGrid::Query& query = grid.query;
    for (const bool descends : {false, true}) {
        const bool isChosen = query.sortBy == column.key && query.descends == descends && !column.key.empty();
        if (!ImGui::MenuItem(descends ? "Sort downwards" : "Sort upwards", nullptr, isChosen, !column.key.empty()))
            continue;
        query.sortBy = isChosen ? "" : column.key;
        query.descends = descends && !isChosen;
    }
    if (column.content == GridColumn::Content::Cells && grid.columnCount() > 1 && ImGui::MenuItem("Hide this column"))
        query.hidden.insert(column.key);
    if (!query.hidden.empty() && ImGui::MenuItem("Show all columns")) query.hidden.clear();
    closeOnEscape();
    ImGui::EndPopup();
}

std::string helpOfHeading(const TableGrid& grid, const GridColumn& column) {
    if (column.content != GridColumn::Content::Cells) return {};
    const TableColumn& heading = grid.columnAt(column.position);
    std::vector<std::string> lines = {printable(fmt::format("{} ({})", heading.title(), heading.name)), heading.help};
    if (heading.range) lines.push_back(fmt::format("The game has {} to {}.", heading.range->low, heading.range->high));
    std::erase(lines, "");
    return join(lines, "\n");
}

void drawHeading(TableGrid& grid, const GridFrame& frame, const GridColumn& column) {
    const ImVec2 corner{frame.leftOf(column), frame.topLeft.y};
    const float arrowLeft = corner.x + column.width - em(kRoomForMark);
    ImGui::SetCursorScreenPos(corner);
    ImGui::InvisibleButton("heading", {column.width - em(kResizeGrip), ImGui::GetFrameHeight()});
    const bool canSort = !column.key.empty();
    const bool isOnArrow = canSort && ImGui::GetIO().MouseClickedPos[0].x >= arrowLeft;
    if (ImGui::IsItemClicked() && isOnArrow) sortOnward(grid.query, column.key);
    if (ImGui::IsItemClicked() && !isOnArrow) selectColumn(grid, column, false);
    if (ImGui::IsItemActive() && !isOnArrow && ImGui::IsMouseDragging(ImGuiMouseButton_Left) &&
        column.content == GridColumn::Content::Cells)
        selectColumn(grid, frame.columnAt(std::max(ImGui::GetMousePos().x, frame.namesRight())), true);
    const bool isHovered = ImGui::IsItemHovered();
    if (isHovered) tip(canSort && ImGui::GetMousePos().x >= arrowLeft ? "Sort" : helpOfHeading(grid, column));
    drawHeadingMenu(grid, column);

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float y = corner.y + ImGui::GetStyle().FramePadding.y;
    const bool hasCursor = column.content == GridColumn::Content::Cells && column.position == grid.cursor().column;
    const bool sorts = canSort && grid.query.sortBy == column.key;
    const bool showsArrow = sorts || (canSort && isHovered);
    const ImVec4 room{corner.x, corner.y, showsArrow ? arrowLeft : corner.x + column.width, frame.bodyTop()};
    canvas.AddText(nullptr, 0, {corner.x + em(0.35F), y},
                   ImGui::GetColorU32(hasCursor ? palette().accent : plainColour()), column.heading.c_str(), nullptr, 0,
                   &room);
    if (showsArrow)
        canvas.AddText({arrowLeft + em(0.1F), y}, ImGui::GetColorU32(sorts ? palette().accent : palette().faint),
                       sorts && grid.query.descends ? "↓" : "↑");
}

void drawResizeGrip(const TableGrid& grid, GridLayout& layout, const GridFrame& frame, const GridColumn& column) {
    ImGui::SetCursorScreenPos({frame.leftOf(column) + column.width - em(kResizeGrip), frame.topLeft.y});
    ImGui::InvisibleButton("grip", {em(kResizeGrip), ImGui::GetFrameHeight()});
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
        layout.resize(grid, column, std::nullopt);
    } else if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
        layout.resize(grid, column, (ImGui::GetMousePos().x - frame.leftOf(column)) / em(1));
    }
}

void drawFilter(TableGrid& grid, const GridFrame& frame, const GridColumn& column, bool takesFocus) {
    const auto known = grid.query.filters.find(column.key);
    std::string filter = known == grid.query.filters.end() ? "" : known->second;
    ImGui::SetCursorScreenPos({frame.leftOf(column) + 1, frame.topLeft.y + ImGui::GetFrameHeight()});
    ImGui::SetNextItemWidth(column.width - 3);
    ImGui::PushStyleColor(ImGuiCol_Text, palette().accent);
    // Tab moves from cell to cell, and must not land in a filter.
    ImGui::PushAllowKeyboardFocus(takesFocus);
    if (takesFocus) ImGui::SetKeyboardFocusHere();
    if (ImGui::InputTextWithHint("##filter", "filter", &filter, ImGuiInputTextFlags_AutoSelectAll))
        grid.query.filters[column.key] = filter;
    ImGui::PopAllowKeyboardFocus();
    ImGui::PopStyleColor();
    if (!ImGui::IsItemActive()) tip("A word to look for, or a test such as >100 or !=0 (Ctrl+K)");
}

}  // namespace

void drawGridHeader(TableGrid& grid, GridLayout& layout, const GridFrame& frame, bool focusesFilter) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(frame.topLeft, {frame.bottomRight.x, frame.bodyTop()},
                         ImGui::GetColorU32(ImGuiCol_TableHeaderBg));
    for (const GridColumn& column : *frame.columns) {
        if (!frame.shows(column)) continue;
        ImGui::PushID(column.id().c_str());
        frame.clipTo(column, frame.topLeft.y, frame.bodyTop());
        drawHeading(grid, frame, column);
        drawResizeGrip(grid, layout, frame, column);
        const bool hasCursor = column.content == GridColumn::Content::Cells && column.position == grid.cursor().column;
        if (!column.key.empty()) drawFilter(grid, frame, column, focusesFilter && hasCursor);
        const float edge = frame.leftOf(column) + column.width - 1;
        canvas.AddLine({edge, frame.topLeft.y}, {edge, frame.bodyTop()}, ImGui::GetColorU32(ImGuiCol_WindowBg));
        ImGui::PopClipRect();
        ImGui::PopID();
    }
}

void drawColumnChooser(TableGrid& grid) {
    const std::vector<TableColumn>& columns = grid.page().table().columns;
    std::set<std::string>& hidden = grid.query.hidden;
    const std::string label = hidden.empty() ? "Columns" : fmt::format("Columns ({} hidden)", hidden.size());
    if (ImGui::SmallButton((label + "###columns").c_str())) ImGui::OpenPopup("columns");
    ImGui::SetNextWindowSizeConstraints({em(14), 0}, {em(30), em(26)});
    if (!ImGui::BeginPopup("columns")) return;
    if (button("Show all")) hidden.clear();
    ImGui::SameLine();
    if (button("Hide all")) {
        for (const TableColumn& column : columns) hidden.insert(column.name);
    }
    forVisibleRows(columns.size(), [&](size_t i) {
        bool isShown = !hidden.contains(columns[i].name);
        if (ImGui::Checkbox("##shown", &isShown) && hidden.erase(columns[i].name) == 0) hidden.insert(columns[i].name);
        ImGui::SameLine();
        text(printable(columns[i].title()));
    });
    closeOnEscape();
    ImGui::EndPopup();
}

}  // namespace lupatch::gui
