// The system's own dialogs. Only Windows has them in a form that needs no further library.
#pragma once

#include "widgets/path_picker.h"

namespace lupatch::gui {

#ifdef _WIN32

/// Waits for the answer; none where the user cancels.
std::optional<fs::path> pickNativePath(const PathRequest& request);

#endif

/// For when there is no window: to the terminal, or where a program with a window has none, in a message box.
void tellWithoutWindow(const std::string& text, bool isError);

}  // namespace lupatch::gui
