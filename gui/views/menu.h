#pragma once

#include "state/editor.h"

namespace lupatch::gui {

/// What the menu asks of the window.
struct MenuRequests {
    bool search = false;
    bool otherView = false;
    bool tables = false;
    std::optional<int> view;
    bool editScript = false;
};

/// The menu bar and its shortcuts.
void drawMenu(Editor& editor, MenuRequests& requests);

}  // namespace lupatch::gui
