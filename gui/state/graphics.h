// Pictures that the window can draw. Without a screen, as in the benchmark, they are made and never shown.
#pragma once

#include <imgui.h>

#include <functional>
#include <memory>

#include "texture/picture.h"

namespace lupatch::gui {

/// The graphics driver has it until this is destroyed, which must not be in a frame that has drawn it.
struct ShownPicture {
    std::shared_ptr<void> handle;
    ImVec2 size;

    ImTextureID id() const { return handle.get(); }
};

using UploadPicture = std::function<ShownPicture(const texture::Picture&)>;

}  // namespace lupatch::gui
