#pragma once

#include "state/editor.h"

namespace lupatch::gui {

/// The menu bar and its shortcuts. Sets `wantsSearch` for Find.
void drawMenu(Editor& editor, bool& wantsSearch);

}  // namespace lupatch::gui
