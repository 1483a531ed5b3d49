#include "widgets/controls.h"

#include <imgui_internal.h>

#include <algorithm>
#include <array>

#include "base/encoding.h"

namespace lupatch::gui {
namespace {

float widthOf(std::string_view words) {
    return words.empty() ? 0 : ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
}

}  // namespace

ImVec4 plainColour() {
    return ImGui::GetStyleColorVec4(ImGuiCol_Text);
}

void text(std::string_view words, ImVec4 colour) {
    if (words.empty()) words = " ";
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::TextUnformatted(words.data(), words.data() + words.size());
    ImGui::PopStyleColor();
}

void wrapped(std::string_view words, ImVec4 colour) {
    ImGui::PushTextWrapPos(0);
    text(words, colour);
    ImGui::PopTextWrapPos();
}

void heading(std::string_view words) {
    ImGui::PushFont(headingFont());
    wrapped(words);
    ImGui::PopFont();
}

void cellText(std::string_view words, ImVec4 colour) {
    ImGui::TableNextColumn();
    const bool clipped = widthOf(words) > ImGui::GetContentRegionAvail().x;
    text(words, colour);
    if (clipped) tip(words);
}

void alignRight(std::string_view words) {
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, ImGui::GetContentRegionAvail().x - widthOf(words)));
}

std::string shortenedToFit(const std::string& words, float width) {
    if (widthOf(words) <= width) return words;
    const auto guess = static_cast<size_t>(static_cast<float>(words.size()) * std::max(width, 0.0F) / widthOf(words));
    for (size_t kept = guess; kept > 0; --kept) {
        std::string shorter = words.substr(0, characterStart(words, kept / 2)) + "…" +
                              words.substr(characterStart(words, words.size() - (kept + 1) / 2));
        if (widthOf(shorter) <= width) return shorter;
    }
    return "…";
}

void tip(std::string_view words) {
    if (words.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em(32));
    text(words);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool button(const char* label, bool enabled) {
    ImGui::BeginDisabled(!enabled);
    const bool clicked = ImGui::Button(label);
    ImGui::EndDisabled();
    return clicked;
}

bool mainButton(const char* label, bool enabled) {
    if (!enabled) return button(label, false);
    for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive})
        ImGui::PushStyleColor(part, palette().accent);
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_FrameBg));
    const bool clicked = button(label);
    ImGui::PopStyleColor(4);
    return clicked;
}

bool selectable(std::string_view words, bool selected, ImGuiSelectableFlags flags, ImVec4 colour) {
    ImGui::PushID(words.data(), words.data() + words.size());
    const float start = ImGui::GetCursorPosX();
    const bool clicked = ImGui::Selectable("##item", selected, flags);
    ImGui::PopID();
    ImGui::SameLine();
    ImGui::SetCursorPosX(start);
    const bool clipped = widthOf(words) > ImGui::GetContentRegionAvail().x;
    text(words, colour);
    if (clipped) tip(words);
    return clicked;
}

bool beginTable(const char* id, std::initializer_list<Column> columns, float height, ImGuiTableFlags flags) {
    // Fixed widths are set once for an ID, so another scale is another table.
    const std::string scaledId = id + std::to_string(em(1));
    if (!ImGui::BeginTable(scaledId.c_str(), static_cast<int>(columns.size()), flags, {0, height})) return false;
    ImGui::TableSetupScrollFreeze(0, 1);
    for (const Column& column : columns) {
        const bool fixed = column.width > 0;
        ImGui::TableSetupColumn(column.heading,
                                fixed ? ImGuiTableColumnFlags_WidthFixed : ImGuiTableColumnFlags_WidthStretch,
                                fixed ? em(column.width) : -column.width);
    }
    ImGui::TableHeadersRow();
    return true;
}

bool tabButton(const char* label, bool isShown) {
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(isShown ? ImGuiCol_TabActive : ImGuiCol_Tab));
    const bool clicked = button(label);
    ImGui::PopStyleColor();
    return clicked;
}

void closeOnEscape() {
    if (pressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
}

bool pressed(ImGuiKey key) {
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), key != ImGuiKey_Enter && key != ImGuiKey_Escape);
}

std::string typedText() {
    std::string typed;
    for (const ImWchar& character : ImGui::GetIO().InputQueueCharacters) {
        std::array<char, 5> bytes{};
        ImTextStrToUtf8(bytes.data(), static_cast<int>(bytes.size()), &character, &character + 1);
        if (character >= ' ' && character != 0x7F) typed += bytes.data();
    }
    return typed;
}

// AltGr arrives as Ctrl with Alt, and types a character.
bool pressedWithControl(int key) {
    return ImGui::GetIO().KeyCtrl && !ImGui::GetIO().KeyAlt && ImGui::IsKeyPressed(key, false);
}

void scrollToRow(size_t row, float rowHeight, float covered) {
    const float top = static_cast<float>(row) * rowHeight;
    const float visible = ImGui::GetWindowHeight() - covered;
    ImGui::SetScrollY(std::min(top, std::max(ImGui::GetScrollY(), top + rowHeight * 1.5F - visible)));
}

}  // namespace lupatch::gui
