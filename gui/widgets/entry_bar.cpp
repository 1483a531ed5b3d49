#include "widgets/entry_bar.h"

#include "widgets/controls.h"

namespace lupatch::gui {

void EntryBar::open(std::string text, Start start, bool hasLines) {
    text_ = std::move(text);
    hasLines_ = hasLines;
    isOpen_ = true;
    takeFocusAgain();
    start_ = start;
    isSelected_ = start == Start::Selected;
}

void EntryBar::takeFocusAgain() {
    start_ = Start::Selected;
    isSelected_ = true;
    asksForFocus_ = true;
    hasFocus_ = false;
    ++generation_;
}

EntryBar::Event EntryBar::arrowEvent() const {
    if (hasLines_) return Event::None;
    if (pressed(ImGuiKey_UpArrow)) return Event::Up;
    if (pressed(ImGuiKey_DownArrow)) return Event::Down;
    if (start_ != Start::ByTyping) return Event::None;
    if (pressed(ImGuiKey_LeftArrow)) return Event::Left;
    return pressed(ImGuiKey_RightArrow) ? Event::Right : Event::None;
}

/// The field takes a frame or two to get the focus, and would lose what is typed until then.
void EntryBar::takeEarlyLetters() {
    const std::string typed = typedText();
    ImGui::GetIO().InputQueueCharacters.resize(0);
    if (typed.empty()) return;
    text_ = isSelected_ ? typed : text_ + typed;
    isSelected_ = false;
}

EntryBar::Event EntryBar::draw() {
    if (!hasFocus_) takeEarlyLetters();
    if (asksForFocus_) ImGui::SetKeyboardFocusHere();
    asksForFocus_ = false;
    const auto callback = [](ImGuiInputTextCallbackData* data) {
        auto& bar = *static_cast<EntryBar*>(data->UserData);
        if (data->EventFlag == ImGuiInputTextFlags_CallbackCompletion) bar.wasTabbed_ = true;
        if (bar.hasFocus_) return 0;
        data->CursorPos = data->BufTextLen;
        data->SelectionEnd = data->BufTextLen;
        data->SelectionStart = bar.isSelected_ ? 0 : data->BufTextLen;
        return 0;
    };
    wasTabbed_ = false;
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::PushID(generation_);
    constexpr ImGuiInputTextFlags kFlags = ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackAlways |
                                           ImGuiInputTextFlags_CallbackCompletion |
                                           ImGuiInputTextFlags_CtrlEnterForNewLine;
    const bool entered =
        hasLines_ ? ImGui::InputTextMultiline("##entry", &text_, {-FLT_MIN, em(4.6F)}, kFlags, callback, this)
                  : ImGui::InputText("##entry", &text_, kFlags, callback, this);
    ImGui::PopID();
    const bool hadFocus = hasFocus_;
    hasFocus_ = ImGui::IsItemActive();
    if (pressed(ImGuiKey_Escape)) return Event::Escaped;
    if (entered || (!hadFocus && pressed(ImGuiKey_Enter))) return Event::Entered;
    if (wasTabbed_ || (!hadFocus && pressed(ImGuiKey_Tab))) return Event::Tabbed;
    // Scrolling a list of choices takes the focus and keeps the field open, so a later click counts too.
    const bool isLeft = !hasFocus_ && (hadFocus || ImGui::IsMouseClicked(ImGuiMouseButton_Left));
    return isLeft ? Event::LostFocus : arrowEvent();
}

}  // namespace lupatch::gui
