#include "widgets/hint_box.h"

#include "widgets/controls.h"

namespace lupatch::gui {
namespace {

float heightOfHint() {
    return std::round(em(1.35F));
}

void paintBox(ImVec2 from, ImVec2 to) {
    ImGui::GetWindowDrawList()->AddRectFilled(from, to, ImGui::GetColorU32(ImGuiCol_PopupBg));
    ImGui::GetWindowDrawList()->AddRect(from, to, ImGui::GetColorU32(ImGuiCol_Border));
}

}  // namespace

bool HintBox::takeInput(TextBuffer& buffer) {
    const size_t count = hints_.names.size();
    if (pressed(ImGuiKey_Escape)) close();
    if (hints_.names.empty() || place_ != std::pair(buffer.revision(), buffer.selection().cursor)) return false;
    const bool isClicked =
        ImGui::IsMouseClicked(ImGuiMouseButton_Left) && ImGui::IsMouseHoveringRect(listFrom_, listTo_);
    if (isClicked)
        chosen_ = std::min(static_cast<size_t>((ImGui::GetMousePos().y - listFrom_.y) / heightOfHint()), count - 1);
    if (isClicked || (pressed(ImGuiKey_Tab) && !ImGui::GetIO().KeyShift) || (chosen_ && pressed(ImGuiKey_Enter))) {
        buffer.replace(hints_.wordStart, buffer.selection().cursor, hints_.names[chosen_.value_or(0)]);
        close();
    } else if (pressed(ImGuiKey_DownArrow)) {
        chosen_ = chosen_ ? (*chosen_ + 1) % count : 0;
    } else if (chosen_ && pressed(ImGuiKey_UpArrow)) {
        chosen_ = (*chosen_ + count - 1) % count;
    } else {
        return false;
    }
    return true;
}

void HintBox::follow(const TextBuffer& buffer, const checks::Completion& completion,
                     const std::vector<std::string>& ownNames) {
    const bool asked = ImGui::GetIO().KeyCtrl && pressed(ImGuiKey_Space);
    const std::pair place(buffer.revision(), buffer.selection().cursor);
    if (place == place_ && !asked) return;
    const bool isTyping = !typedText().empty() || (!hints_.names.empty() && pressed(ImGuiKey_Backspace));
    const bool showsCall = isTyping || asked || !hints_.function.empty();
    const bool staysOnLine =
        buffer.lineAt(std::min(place_.second, buffer.text().size())) == buffer.lineAt(place.second);
    place_ = place;
    chosen_.reset();
    hints_ = showsCall && (staysOnLine || isTyping || asked) ? hintsAtCursor(buffer, completion, ownNames, asked)
                                                             : CodeHints();
    if (!isTyping && !asked) hints_.names.clear();
}

void HintBox::drawCall(ImVec2 corner, float right) const {
    // A long list starts near the argument that is being typed.
    const size_t first = hints_.argument > 3 ? std::min(hints_.argument, hints_.arguments.size()) -
                                                   std::min<size_t>(2, hints_.arguments.size())
                                             : 0;
    std::array<std::string, 3> parts = {hints_.function + (first == 0 ? "(" : "(…, ")};
    for (size_t i = first; i < hints_.arguments.size(); ++i) {
        const size_t part = i < hints_.argument ? 0 : i == hints_.argument ? 1 : 2;
        parts.at(part) += hints_.arguments[i];
        if (i + 1 < hints_.arguments.size()) parts.at(part == 0 ? 0 : 2) += ", ";
    }
    parts[2] += ")";
    const float width = ImGui::CalcTextSize((parts[0] + parts[1] + parts[2]).c_str()).x + em(0.8F);
    ImVec2 at{std::max(ImGui::GetWindowPos().x + em(3), std::min(corner.x, right - width)), corner.y};
    paintBox(at, {at.x + width, at.y + heightOfHint()});
    at = {at.x + em(0.4F), at.y + em(0.15F)};
    for (const std::string& part : parts) {
        ImGui::GetWindowDrawList()->AddText(
            at, ImGui::GetColorU32(&part == &parts[1] ? palette().accent : palette().faint), part.c_str());
        at.x += ImGui::CalcTextSize(part.c_str()).x;
    }
}

void HintBox::drawNames(ImVec2 corner, float right) {
    float width = 0;
    for (const std::string& name : hints_.names)
        width = std::max(width, ImGui::CalcTextSize(name.c_str()).x + em(3.5F));
    listFrom_ = {std::min(corner.x, right - width), corner.y};
    listTo_ = {listFrom_.x + width, corner.y + heightOfHint() * static_cast<float>(hints_.names.size())};
    paintBox(listFrom_, listTo_);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    for (size_t i = 0; i < hints_.names.size(); ++i) {
        const float top = corner.y + heightOfHint() * static_cast<float>(i);
        if (i == chosen_)
            canvas.AddRectFilled({listFrom_.x, top}, {listTo_.x, top + heightOfHint()},
                                 ImGui::GetColorU32(ImGuiCol_Header));
        canvas.AddText({listFrom_.x + em(0.4F), top + em(0.15F)}, ImGui::GetColorU32(ImGuiCol_Text),
                       hints_.names[i].c_str());
        if (i == chosen_.value_or(0))
            canvas.AddText({listTo_.x - em(2.2F), top + em(0.15F)}, ImGui::GetColorU32(palette().faint), "Tab");
    }
}

void HintBox::draw(ImVec2 cursor, float lineHeight, ImVec2 least, ImVec2 most) {
    const float listHeight = heightOfHint() * static_cast<float>(hints_.names.size());
    const bool listFitsBelow = cursor.y + lineHeight + listHeight <= most.y || cursor.y - listHeight < least.y;
    if (!hints_.names.empty())
        drawNames({cursor.x - em(1), listFitsBelow ? cursor.y + lineHeight : cursor.y - listHeight}, most.x);
    const bool callFitsAbove = listFitsBelow && cursor.y - heightOfHint() >= least.y;
    const float below = cursor.y + lineHeight + (listFitsBelow ? listHeight : 0);
    if (!hints_.function.empty())
        drawCall({cursor.x - em(6), callFitsAbove ? cursor.y - heightOfHint() : below}, most.x);
}

}  // namespace lupatch::gui
