// Draws the part of a grid that is in view, and takes the mouse. Dear ImGui's own tables stop at 64 columns and lay out
// every one of them, so the cells are placed here by arithmetic.
#pragma once

#include "views/grid_layout.h"

namespace lupatch::gui {

/// What the mouse has asked for, about the cell or row of the cursor.
enum class GridClick : uint8_t { None, Type, Toggle, PickColour, CellMenu };

/// Where things are on the screen in one frame.
struct GridFrame {
    const std::vector<GridColumn>* columns = nullptr;
    /// The corners of what can be seen, without the scroll bars.
    ImVec2 topLeft;
    ImVec2 bottomRight;
    ImVec2 scroll;
    float headerHeight = 0;
    float rowHeight = 0;

    float bodyTop() const { return topLeft.y + headerHeight; }
    float namesRight() const { return topLeft.x + (*columns)[0].width; }
    float leftOf(const GridColumn& column) const;
    float topOf(size_t row) const { return bodyTop() + static_cast<float>(row) * rowHeight - scroll.y; }
    bool shows(const GridColumn& column) const;
    /// Limits drawing and the mouse to this column, between two heights. `ImGui::PopClipRect` ends that.
    void clipTo(const GridColumn& column, float top, float bottom) const;
    /// Past an edge, these give the nearest one.
    size_t rowAt(float y, size_t rowCount) const;
    const GridColumn& columnAt(float x) const;
};

class GridCanvas {
public:
    GridClick draw(TableGrid& grid, const CellLooks& looks, const Edits& edits, float height);

    size_t rowsInAPage() const { return rowsInAPage_; }
    /// The bottom left corner of the cursor's cell, kept inside the grid.
    ImVec2 belowCursor() const { return belowCursor_; }

    /// What the cursor's cell shows in place of its value.
    std::optional<std::string> typed;
    /// A cell that has refused its value.
    std::optional<TableGrid::Spot> refused;
    /// Gives the keyboard to the filter of the cursor's column.
    bool focusesFilter = false;

private:
    enum class Drag : uint8_t { None, Cells, Rows };

    GridFrame beginFrame(TableGrid& grid, const std::vector<GridColumn>& columns, float headerHeight, float rowHeight);
    GridClick takeMouse(TableGrid& grid, const GridFrame& frame);
    GridClick takeClick(TableGrid& grid, const GridFrame& frame);
    void showTip(const TableGrid& grid, const GridFrame& frame, const CellLooks& looks, const Edits& edits) const;

    GridLayout layout_;
    Drag drag_ = Drag::None;
    size_t rowsInAPage_ = 1;
    float lastHeight_ = 0;
    ImVec2 belowCursor_;
};

}  // namespace lupatch::gui
