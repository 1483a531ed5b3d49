// How large to draw. On X11 and Windows a window is measured in pixels. On Wayland it is measured in larger units, and
// what is drawn is already enlarged from those to pixels.
#pragma once

namespace lupatch::gui {

struct ScreenScale {
    /// The part of the scale that is left for the editor to apply to its sizes.
    float layout = 1;
    float pixelsPerUnit = 1;

    /// `wanted` is the whole scale, in pixels. The widths are the window's, and are 0 while it is minimised.
    static ScreenScale of(float wanted, int widthInUnits, int widthInPixels) {
        if (widthInUnits <= 0 || widthInPixels <= 0) return {wanted, 1};
        const float pixelsPerUnit = static_cast<float>(widthInPixels) / static_cast<float>(widthInUnits);
        return {wanted / pixelsPerUnit, pixelsPerUnit};
    }
};

}  // namespace lupatch::gui
