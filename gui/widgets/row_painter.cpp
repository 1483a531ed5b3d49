#include "widgets/row_painter.h"

#include <imgui_internal.h>

#include <cmath>

#include "widgets/controls.h"

namespace lupatch::gui {

RowPainter::RowPainter()
    : corner_(ImGui::GetCursorScreenPos()), width_(std::max(ImGui::GetContentRegionAvail().x, 1.0F)) {
    isClicked_ = ImGui::InvisibleButton("row", {width_, height()});
    isHovered_ = ImGui::IsItemHovered();
    ImGui::SetCursorScreenPos({corner_.x, corner_.y + height()});
}

float RowPainter::height() {
    return std::round(em(1.4F));
}

float RowPainter::tickWidth() {
    return em(1.5F);
}

void RowPainter::fill(ImU32 colour) const {
    ImGui::GetWindowDrawList()->AddRectFilled(corner_, {corner_.x + width_, corner_.y + height()}, colour);
}

void RowPainter::put(float left, float room, const std::string& words, ImVec4 colour) const {
    if (words.empty() || room <= 0) return;
    const ImVec2 at{std::floor(corner_.x + left), std::floor(corner_.y + (height() - em(1)) / 2)};
    const std::string shown = shortenedToFit(words, room);
    ImGui::GetWindowDrawList()->AddText(at, ImGui::GetColorU32(colour), shown.c_str());
    if (shown != words && mouseX() >= left && mouseX() < left + room) tip(words);
}

bool RowPainter::putTick(float left, TickCount count) const {
    if (count.all == 0) return false;
    const float size = std::round(em(1));
    const float inset = std::round(size / 6);
    const ImVec2 from{std::floor(corner_.x + left + em(0.2F)), std::floor(corner_.y + (height() - size) / 2)};
    const ImVec2 to{from.x + size, from.y + size};
    const bool isUnderMouse = isHovered_ && mouseX() >= left && mouseX() < left + tickWidth();
    const ImU32 mark = ImGui::GetColorU32(ImGuiCol_CheckMark);
    ImDrawList* const canvas = ImGui::GetWindowDrawList();
    canvas->AddRectFilled(from, to, ImGui::GetColorU32(isUnderMouse ? ImGuiCol_FrameBgHovered : ImGuiCol_FrameBg));
    canvas->AddRect(from, to, ImGui::GetColorU32(ImGuiCol_Border));
    if (count.ticked == count.all) {
        ImGui::RenderCheckMark(canvas, {from.x + inset, from.y + inset}, mark, size - 2 * inset);
    } else if (count.ticked != 0) {
        canvas->AddRectFilled({from.x + inset, from.y + 2 * inset}, {to.x - inset, to.y - 2 * inset}, mark);
    }
    return isClicked_ && isUnderMouse;
}

}  // namespace lupatch::gui
