#include "widgets/pick_list.h"

#include "base/encoding.h"
#include "base/text.h"
#include "widgets/controls.h"

namespace lupatch::gui {
namespace {

constexpr size_t kMostChoicesInView = 9;

}  // namespace

void PickList::open(std::vector<std::string> choices) {
    choices_ = std::move(choices);
    hasMouse_ = false;
    narrowTo("");
}

void PickList::narrowTo(std::string_view typed) {
    const std::string wanted = lowerCase(trim(typed));
    shown_ = choices_;
    std::erase_if(shown_,
                  [&](const std::string& choice) { return lowerCase(choice).find(wanted) == std::string::npos; });
    marked_.reset();
}

std::optional<std::string> PickList::marked() const {
    return marked_ ? std::optional(shown_[*marked_]) : std::nullopt;
}

std::optional<std::string> PickList::draw(ImVec2 corner) {
    hasMouse_ = false;
    if (shown_.empty()) return std::nullopt;
    const std::optional<size_t> before = marked_;
    if (pressed(ImGuiKey_DownArrow)) marked_ = marked_ ? std::min(*marked_ + 1, shown_.size() - 1) : 0;
    if (pressed(ImGuiKey_UpArrow) && marked_.value_or(0) > 0) --*marked_;

    const float rowHeight = ImGui::GetTextLineHeightWithSpacing();
    const ImVec2 size{em(20), rowHeight * static_cast<float>(std::min(shown_.size(), kMostChoicesInView)) + em(0.9F)};
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const bool fitsBelow = corner.y + size.y <= screen.y;
    ImGui::SetNextWindowPos(
        {std::min(corner.x, screen.x - size.x), fitsBelow ? corner.y : corner.y - size.y - em(1.4F)});
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, ImGui::GetStyleColorVec4(ImGuiCol_PopupBg));
    ImGui::Begin("choices", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    if (marked_ != before) scrollToRow(*marked_, rowHeight, em(0.5F));
    std::optional<std::string> clicked;
    forVisibleRows(shown_.size(), [&](size_t row) {
        if (selectable(shown_[row].empty() ? "(none)" : printable(shown_[row]), row == marked_)) clicked = shown_[row];
    });
    hasMouse_ = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    ImGui::End();
    ImGui::PopStyleColor();
    return clicked;
}

}  // namespace lupatch::gui
