#include "widgets/access_keys.h"

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "widgets/controls.h"

namespace lupatch::gui {
namespace {

class KeyedLabel {
public:
    explicit KeyedLabel(std::string_view label) : words_(label), position_(label.find('&')) {
        words_.erase(position_, 1);
    }

    const char* words() const { return words_.c_str(); }
    bool isPressed() const { return pressedWithAlt(upperCase(words_.substr(position_, 1))[0]); }

    /// For the item before, whose words start `indent` pixels from its left edge.
    void underline(float indent, bool enabled = true) const {
        const float left = ImGui::GetItemRectMin().x + indent;
        const float from = left + ImGui::CalcTextSize(words(), words() + position_).x;
        const float to = left + ImGui::CalcTextSize(words(), words() + position_ + 1).x;
        const float level = std::floor((ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y + em(0.9F)) / 2);
        ImGui::GetWindowDrawList()->AddRectFilled({from, level}, {to, level + std::ceil(em(0.06F))},
                                                  ImGui::GetColorU32(enabled ? ImGuiCol_Text : ImGuiCol_TextDisabled));
    }

private:
    std::string words_;
    size_t position_;
};

float indentAfterBox() {
    return ImGui::GetFrameHeight() + ImGui::GetStyle().ItemInnerSpacing.x;
}

}  // namespace

bool windowHasKeys() {
    return !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId);
}

// AltGr arrives as Ctrl with Alt, and types a character.
bool pressedWithAlt(char key) {
    return ImGui::GetIO().KeyAlt && !ImGui::GetIO().KeyCtrl && ImGui::IsKeyPressed(key, false) && windowHasKeys();
}

bool keyButton(std::string_view label, bool enabled) {
    const KeyedLabel keyed(label);
    const bool clicked = button(keyed.words(), enabled);
    keyed.underline(ImGui::GetStyle().FramePadding.x, enabled);
    return clicked || (enabled && keyed.isPressed());
}

bool keyCheckbox(std::string_view label, bool& on) {
    const KeyedLabel keyed(label);
    const bool isPressed = keyed.isPressed();
    if (isPressed) on = !on;
    const bool clicked = ImGui::Checkbox(keyed.words(), &on);
    keyed.underline(indentAfterBox());
    return clicked || isPressed;
}

bool keyRadio(std::string_view label, bool isChosen) {
    const KeyedLabel keyed(label);
    const bool clicked = ImGui::RadioButton(keyed.words(), isChosen);
    keyed.underline(indentAfterBox());
    return clicked || keyed.isPressed();
}

void keyLabel(std::string_view label, float width) {
    const KeyedLabel keyed(label);
    const float start = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    text(keyed.words());
    keyed.underline(0);
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), start + em(width)));
    if (keyed.isPressed()) ImGui::SetKeyboardFocusHere();
}

void leaveTextField() {
    ImGui::ClearActiveID();
}

}  // namespace lupatch::gui
