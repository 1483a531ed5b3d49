#pragma once

#include "app/installed_mods.h"
#include "app/mods.h"
#include "state/editor.h"

namespace lupatch::gui {

/// The applied mods, and the ways to make, apply and remove one.
class ModsPanel {
public:
    explicit ModsPanel(Editor& editor) : editor_(editor) {}

    void load();
    void draw();

private:
    Editor& editor_;
    std::vector<InstalledMod> mods_;
    std::string problem_;
};

}  // namespace lupatch::gui
