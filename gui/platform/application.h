#pragma once

#include <string>

namespace lupatch::gui {

/// Opens the window, with the game if one is named, and returns the exit code once it is closed.
int runApplication(const std::string& game);

}  // namespace lupatch::gui
