#include "widgets/drop_list.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.h"
#include "base/text.h"
#include "widgets/controls.h"

namespace lupatch::gui {

std::string dropDownLabel(std::string_view title, const std::string& chosen) {
    // Two number signs would end the label of a button.
    return fmt::format("{}: {} ▾", title, replaceAll(printable(chosen), "#", " "));
}

std::vector<DropList::Item> DropList::itemsNamed(const std::vector<std::string>& names) {
    std::vector<Item> items;
    items.reserve(names.size());
    for (const std::string& name : names) items.push_back({name});
    return items;
}

void DropList::open(std::vector<Item> items, const std::string& current) {
    items_ = std::move(items);
    typed_.clear();
    narrowTo("");
    cursor_.moveTo(static_cast<size_t>(std::ranges::find(items_, current, &Item::name) - items_.begin()));
    if (cursor_.row() == items_.size()) cursor_.moveTo(0);
    opensPopup_ = true;
    hasMouse_ = false;
}

void DropList::narrowTo(std::string_view typed) {
    const std::string wanted = lowerCase(trim(typed));
    matches_.clear();
    for (size_t i = 0; i < items_.size(); ++i) {
        const std::string words = lowerCase(items_[i].name + " " + items_[i].note);
        const auto isFound = [&](std::string_view word) { return words.find(word) != std::string::npos; };
        if (!std::ranges::all_of(split(wanted, ' '), isFound)) continue;
        // A whole name goes before the longer ones that contain it.
        matches_.insert(lowerCase(items_[i].name) == wanted ? matches_.begin() : matches_.end(), i);
    }
    cursor_.moveTo(0);
    showsCursor_ = false;
}

std::optional<std::string> DropList::marked() const {
    if (!showsCursor_ || matches_.empty()) return std::nullopt;
    return items_[matches_[cursor_.row()]].name;
}

std::optional<std::string> DropList::drawItems() {
    std::optional<std::string> picked;
    const float rowHeight = ImGui::GetTextLineHeightWithSpacing();
    cursor_.scrollIntoView(rowHeight);
    const auto drawRow = [&](size_t row) {
        const Item& item = items_[matches_[row]];
        const std::string shown = item.name.empty() ? "(none)" : printable(item.name);
        if (selectable(shown, showsCursor_ && row == cursor_.row())) picked = item.name;
        if (item.note.empty()) return;
        ImGui::SameLine(0, em(1));
        faint(printable(item.note));
    };
    forVisibleRows(matches_.size(), drawRow, rowHeight);
    return picked;
}

std::optional<std::string> DropList::drawPopup(const char* hint, bool takesAnyText) {
    if (opensPopup_) {
        ImGui::OpenPopup(hint);
        const ImVec2 room = ImGui::GetMainViewport()->Size;
        ImGui::SetNextWindowPos({std::min(ImGui::GetItemRectMin().x, room.x - em(34)),
                                 std::max(0.0F, std::min(ImGui::GetItemRectMax().y, room.y - em(20)))});
    }
    opensPopup_ = false;
    if (!ImGui::BeginPopup(hint)) return std::nullopt;
    if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(em(32));
    if (ImGui::InputTextWithHint("##filter", hint, &typed_)) narrowTo(typed_);
    showsCursor_ = true;
    cursor_.takeKeys(matches_.size());
    std::optional<std::string> picked;
    pane("items", {em(32), em(16)}, false, [&] {
        if (matches_.empty()) faint(takesAnyText ? "Enter takes it as it is typed." : "Nothing matches.");
        picked = drawItems();
    });
    if (pressed(ImGuiKey_Enter)) picked = matches_.empty() && takesAnyText ? typed_ : marked();
    if (picked || pressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return picked;
}

std::optional<std::string> DropList::drawBelowCell(ImVec2 corner) {
    constexpr size_t kMostRowsInView = 9;
    hasMouse_ = false;
    if (matches_.empty()) return std::nullopt;
    if (showsCursor_) cursor_.takeKeys(matches_.size());
    if (pressed(ImGuiKey_DownArrow)) showsCursor_ = true;

    const auto rows = static_cast<float>(std::min(matches_.size(), kMostRowsInView));
    const ImVec2 size{em(20), rows * ImGui::GetTextLineHeightWithSpacing() + em(0.9F)};
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const bool fitsBelow = corner.y + size.y <= screen.y;
    ImGui::SetNextWindowPos(
        {std::min(corner.x, screen.x - size.x), fitsBelow ? corner.y : corner.y - size.y - em(1.4F)});
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, ImGui::GetStyleColorVec4(ImGuiCol_PopupBg));
    ImGui::Begin("choices", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    std::optional<std::string> clicked = drawItems();
    hasMouse_ = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    ImGui::End();
    ImGui::PopStyleColor();
    return clicked;
}

}  // namespace lupatch::gui
