// Draws Dear ImGui's lists with OpenGL 1.1. Its own back end for that stops at 65,535 vertices a window, which a large
// screen full of code exceeds.
#pragma once

#include "state/graphics.h"

namespace lupatch::gui {

/// Make it once both ImGui and OpenGL have their contexts.
class Renderer {
public:
    Renderer();

    /// Call it whenever ImGui has other fonts.
    void takeFonts();
    static ShownPicture upload(const texture::Picture& picture);
    static void draw(const ImDrawData& data);

private:
    ShownPicture fonts_;
};

}  // namespace lupatch::gui
