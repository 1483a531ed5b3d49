#pragma once

#include <imgui.h>

namespace lupatch::gui {

struct Look {
    float scale = 1;
    bool dark = true;
    /// As in ScreenScale. It changes how sharp text is, and no size.
    float pixelsPerUnit = 1;

    bool operator==(const Look&) const = default;
};

/// Sets the style and builds the fonts at their real size, so that text stays sharp. Call outside a frame.
void applyLook(Look look);

struct Palette {
    ImVec4 faint;
    ImVec4 accent;
    ImVec4 pending;
    ImVec4 shipped;
    ImVec4 error;
    ImVec4 mark;
    ImVec4 hang;
};

const Palette& palette();
ImFont* codeFont();
ImFont* headingFont();
/// The width of each letter of the code font.
float codeLetterWidth();

/// Sizes are given in lines of text, so that they follow the scale.
inline float em(float count) {
    return ImGui::GetFontSize() * count;
}

}  // namespace lupatch::gui
