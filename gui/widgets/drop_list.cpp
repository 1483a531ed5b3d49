#include "widgets/drop_list.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/text.h"
#include "widgets/controls.h"

namespace lupatch::gui {

void DropList::open(std::vector<Item> items, const std::string& current) {
    items_ = std::move(items);
    typed_.clear();
    filter();
    cursor_.moveTo(static_cast<size_t>(std::ranges::find(items_, current, &Item::name) - items_.begin()));
    if (cursor_.row() == items_.size()) cursor_.moveTo(0);
    opens_ = true;
}

void DropList::filter() {
    const std::string wanted = lowerCase(trim(typed_));
    matches_.clear();
    for (size_t i = 0; i < items_.size(); ++i) {
        const std::string words = lowerCase(items_[i].name + " " + items_[i].note);
        const auto isFound = [&](std::string_view word) { return words.find(word) != std::string::npos; };
        if (!std::ranges::all_of(split(wanted, ' '), isFound)) continue;
        // A whole name goes before the longer ones that contain it.
        matches_.insert(items_[i].name == wanted ? matches_.begin() : matches_.end(), i);
    }
    cursor_.moveTo(0);
}

std::optional<std::string> DropList::drawItems() {
    std::optional<std::string> picked;
    const float rowHeight = ImGui::GetTextLineHeightWithSpacing();
    cursor_.scrollIntoView(rowHeight);
    const auto drawRow = [&](size_t row) {
        const Item& item = items_[matches_[row]];
        if (selectable(printable(item.name), row == cursor_.row())) picked = item.name;
        ImGui::SameLine(0, em(1));
        faint(printable(item.note));
    };
    forVisibleRows(matches_.size(), drawRow, rowHeight);
    return picked;
}

std::optional<std::string> DropList::draw(const char* hint, bool takesAnyText) {
    if (opens_) {
        ImGui::OpenPopup(hint);
        const ImVec2 room = ImGui::GetMainViewport()->Size;
        ImGui::SetNextWindowPos({std::min(ImGui::GetItemRectMin().x, room.x - em(34)),
                                 std::max(0.0F, std::min(ImGui::GetItemRectMax().y, room.y - em(20)))});
    }
    opens_ = false;
    if (!ImGui::BeginPopup(hint)) return std::nullopt;
    if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(em(32));
    if (ImGui::InputTextWithHint("##filter", hint, &typed_)) filter();
    cursor_.takeKeys(matches_.size());
    std::optional<std::string> picked;
    pane("items", {em(32), em(16)}, false, [&] {
        if (matches_.empty()) faint(takesAnyText ? "Enter takes it as it is typed." : "Nothing matches.");
        picked = drawItems();
    });
    if (pressed(ImGuiKey_Enter) && !matches_.empty()) picked = items_[matches_[cursor_.row()]].name;
    if (pressed(ImGuiKey_Enter) && matches_.empty() && takesAnyText) picked = typed_;
    if (picked || pressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return picked;
}

}  // namespace lupatch::gui
