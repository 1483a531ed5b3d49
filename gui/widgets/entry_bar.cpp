#include "widgets/entry_bar.h"

#include "base/encoding.h"
#include "widgets/controls.h"

namespace lupatch::gui {

void EntryBar::open(std::string text, bool isSelected) {
    text_ = std::move(text);
    isSelected_ = isSelected;
    isOpen_ = true;
    asksForFocus_ = true;
    hasFocus_ = false;
    ++generation_;
}

/// The field takes a frame or two to get the focus, and would lose what is typed until then.
void EntryBar::takeEarlyLetters() {
    ImVector<ImWchar>& letters = ImGui::GetIO().InputQueueCharacters;
    for (const ImWchar letter : letters) {
        if (letter < ' ') continue;
        if (isSelected_) text_.clear();
        isSelected_ = false;
        Bytes unit;
        appendU32le(unit, letter);
        text_ += toUtf8(unit, Encoding::Utf32Little);
    }
    letters.resize(0);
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
    const bool entered = ImGui::InputText("##entry", &text_,
                                          ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackAlways |
                                              ImGuiInputTextFlags_CallbackCompletion,
                                          callback, this);
    ImGui::PopID();
    const bool hadFocus = hasFocus_;
    hasFocus_ = ImGui::IsItemActive();
    if (pressed(ImGuiKey_Escape)) return Event::Escaped;
    if (entered || (!hadFocus && pressed(ImGuiKey_Enter))) return Event::Entered;
    if (wasTabbed_ || (!hadFocus && pressed(ImGuiKey_Tab))) return Event::Tabbed;
    return hadFocus && !hasFocus_ ? Event::Left : Event::None;
}

}  // namespace lupatch::gui
