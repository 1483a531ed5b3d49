// Paints one row of a list whose rows differ too much for a table: headings, cells and lines of code.
#pragma once

#include <imgui.h>

#include <string>
#include <string_view>

#include "state/change_rows.h"

namespace lupatch::gui {

/// Positions are in pixels from the row's left edge.
class RowPainter {
public:
    /// Takes the next line of the window.
    RowPainter();

    static float height();
    static float tickWidth();
    float width() const { return width_; }
    bool isClicked() const { return isClicked_; }
    float mouseX() const { return ImGui::GetMousePos().x - corner_.x; }

    void fill(ImU32 colour) const;
    /// Words that do not fit lose their middle, since names differ at either end. They are shown whole on hover.
    void put(float left, float room, const std::string& words, ImVec4 colour) const;
    /// Draws nothing where there is nothing to tick. Returns whether the box was clicked.
    bool putTick(float left, TickCount count) const;

private:
    ImVec2 corner_;
    float width_;
    bool isClicked_;
    bool isHovered_;
};

}  // namespace lupatch::gui
