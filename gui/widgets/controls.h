// Small pieces over Dear ImGui. Text from files and users goes through these, so it is never a format or a label's ID.
#pragma once

#include <imgui.h>
#include <imgui_stdlib.h>

#include <string>
#include <string_view>
#include <vector>

#include "widgets/theme.h"

namespace lupatch::gui {

/// These are GLFW's codes.
constexpr int kKeyPageUp = 266;
constexpr int kKeyPageDown = 267;
constexpr int kKeyF1 = 290;
constexpr int kKeyF2 = 291;

constexpr ImGuiTableFlags kListFlags =
    ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY | ImGuiTableFlags_BordersOuter | ImGuiTableFlags_BordersInnerV;

ImVec4 plainColour();
void text(std::string_view words, ImVec4 colour = plainColour());
inline void faint(std::string_view words) {
    text(words, palette().faint);
}
void wrapped(std::string_view words, ImVec4 colour = plainColour());
void heading(std::string_view words);
/// In the next column. Where it does not fit, it is shown whole on hover.
void cellText(std::string_view words, ImVec4 colour = plainColour());
void alignRight(std::string_view words);
/// With its middle left out if it is wider than that, since names tend to differ at their ends.
std::string shortenedToFit(const std::string& words, float width);
/// For the item before.
void tip(std::string_view words);

bool button(const char* label, bool enabled = true);
bool mainButton(const char* label, bool enabled = true);
bool selectable(std::string_view words, bool selected, ImGuiSelectableFlags flags = 0, ImVec4 colour = plainColour());

/// A width above 0 is fixed, in lines of text. One below 0 is a share of the rest.
struct Column {
    const char* heading;
    float width;
};
bool beginTable(const char* id, std::initializer_list<Column> columns, float height = 0,
                ImGuiTableFlags flags = kListFlags);

template <class Draw>
void pane(const char* id, ImVec2 size, bool bordered, Draw&& draw) {
    if (ImGui::BeginChild(id, size, bordered)) draw();
    ImGui::EndChild();
}

/// A button of a row that chooses what is shown.
bool tabButton(const char* label, bool isShown);
/// Call it inside a menu or another popup.
void closeOnEscape();

bool pressed(ImGuiKey key);
/// What was typed in this frame, without control characters.
std::string typedText();
/// By GLFW's code, which for a letter or a sign is its ASCII code.
bool pressedWithControl(int key);

/// Draws only the rows that can be seen, each with its own ID.
template <class Draw>
void forVisibleRows(size_t count, Draw&& draw, float rowHeight = -1) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count), rowHeight);
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            ImGui::PushID(row);
            draw(static_cast<size_t>(row));
            ImGui::PopID();
        }
    }
}

/// Scrolls as little as it takes to show a row. `covered` is the height of a frozen header.
void scrollToRow(size_t row, float rowHeight, float covered);

}  // namespace lupatch::gui
