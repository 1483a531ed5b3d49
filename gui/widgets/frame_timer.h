// An idle window draws no frames. Whatever has to happen after a while asks for one here.
#pragma once

namespace lupatch::gui {

/// Of several requests, the earliest counts. So ask again in each frame, for as long as the frame is still wanted.
void requestFrameIn(double seconds);

/// How long the window may sleep, up to `most`.
double secondsUntilRequestedFrame(double most);
/// True once, when the time has come.
bool takeDueFrameRequest();

}  // namespace lupatch::gui
