// Dear ImGui 1.86 samples input once a frame, so keys that come faster than frames would be lost or reach the wrong
// field. They are queued here and handed over at a pace that it can follow.
#pragma once

#include <imgui.h>

#include <deque>
#include <string>
#include <vector>

struct GLFWwindow;

namespace lupatch::gui {

class InputQueue {
public:
    explicit InputQueue(GLFWwindow* window);
    InputQueue(const InputQueue&) = delete;
    InputQueue& operator=(const InputQueue&) = delete;

    /// Call between the back end's new frame and ImGui's. While `holdKeys`, typing waits for a later frame.
    /// Escape does not wait if there is work that it can cancel.
    /// With `holdsAll` the mouse waits too, for work that is too brief for the window to show it.
    void feed(bool holdKeys, bool holdsAll, bool canCancel);
    /// Asks for a few more frames, which ImGui needs to settle.
    void wake() { framesOwed_ = kSettlingFrames + 1; }
    bool needsFrame() const { return framesOwed_ > 0 || !events_.empty(); }

    std::vector<std::string> droppedFiles;

private:
    struct Event {
        enum class Type : uint8_t { Key, Character, Button, Motion, Wheel };

        Type type = Type::Key;
        int code = 0;
        bool down = false;
        int modifiers = 0;
        ImVec2 vector;
    };

    static constexpr int kSettlingFrames = 3;

    static InputQueue& of(GLFWwindow* window);
    /// Returns whether the frame is full.
    bool deliver(const Event& event);

    std::deque<Event> events_;
    ImVec2 mouse_{-FLT_MAX, -FLT_MAX};
    unsigned buttons_ = 0;
    int pause_ = 0;
    int framesOwed_ = kSettlingFrames;
};

}  // namespace lupatch::gui
