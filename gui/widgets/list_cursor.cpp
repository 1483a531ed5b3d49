#include "widgets/list_cursor.h"

#include <algorithm>

#include "widgets/controls.h"

namespace lupatch::gui {

void ListCursor::moveTo(size_t row) {
    row_ = row;
    framesToScroll_ = 3;
}

void ListCursor::limitTo(size_t count) {
    row_ = count == 0 ? 0 : std::min(row_, count - 1);
}

bool ListCursor::takeKeys(size_t count) {
    const ImGuiIO& io = ImGui::GetIO();
    if (io.KeyCtrl || io.KeyAlt) return false;
    const size_t before = row_;
    if (pressed(ImGuiKey_DownArrow)) ++row_;
    if (pressed(ImGuiKey_UpArrow) && row_ > 0) --row_;
    if (pressed(ImGuiKey_PageDown)) row_ += rowsInPage_;
    if (pressed(ImGuiKey_PageUp)) row_ -= std::min(row_, rowsInPage_);
    if (pressed(ImGuiKey_Home) && !io.WantTextInput) row_ = 0;
    if (pressed(ImGuiKey_End) && !io.WantTextInput) row_ = count;
    limitTo(count);
    if (row_ != before) moveTo(row_);
    return row_ != before;
}

void ListCursor::scrollIntoView(float rowHeight, float covered) {
    rowsInPage_ = static_cast<size_t>(std::max(1.0F, (ImGui::GetWindowHeight() - covered) / rowHeight - 1));
    if (framesToScroll_ == 0) return;
    --framesToScroll_;
    if (ImGui::GetWindowHeight() > covered + 2 * rowHeight) scrollToRow(row_, rowHeight, covered);
}

}  // namespace lupatch::gui
