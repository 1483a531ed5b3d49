#pragma once

#include "views/main_window.h"

namespace lupatch::gui {

/// The menu bar and its shortcuts.
void drawMenu(Editor& editor, MainWindow& window);

}  // namespace lupatch::gui
