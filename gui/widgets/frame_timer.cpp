#include "widgets/frame_timer.h"

#include <algorithm>
#include <chrono>
#include <limits>

namespace lupatch::gui {
namespace {

constexpr double kNoFrameRequested = std::numeric_limits<double>::infinity();
double requestedFrameTime = kNoFrameRequested;

double steadySeconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace

void requestFrameIn(double seconds) {
    requestedFrameTime = std::min(requestedFrameTime, steadySeconds() + seconds);
}

double secondsUntilRequestedFrame(double most) {
    return std::clamp(requestedFrameTime - steadySeconds(), 0.0, most);
}

bool takeDueFrameRequest() {
    if (steadySeconds() < requestedFrameTime) return false;
    requestedFrameTime = kNoFrameRequested;
    return true;
}

}  // namespace lupatch::gui
