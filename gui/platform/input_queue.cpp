#include "platform/input_queue.h"

#include <GLFW/glfw3.h>

#include <algorithm>

namespace lupatch::gui {

InputQueue& InputQueue::of(GLFWwindow* window) {
    return *static_cast<InputQueue*>(glfwGetWindowUserPointer(window));
}

InputQueue::InputQueue(GLFWwindow* window) {
    using Type = Event::Type;
    glfwSetWindowUserPointer(window, this);
    glfwSetKeyCallback(window, [](GLFWwindow* from, int key, int /*scancode*/, int action, int modifiers) {
        if (key == GLFW_KEY_UNKNOWN || action == GLFW_REPEAT) return;
        // Shortcuts go by the letter on the key, which on a French keyboard is not its place.
        const char* name = key >= GLFW_KEY_SPACE && key <= GLFW_KEY_GRAVE_ACCENT ? glfwGetKeyName(key, 0) : nullptr;
        if (name && name[0] >= 'a' && name[0] <= 'z') key = GLFW_KEY_A + name[0] - 'a';
        of(from).events_.push_back(
            {Type::Key, key == GLFW_KEY_KP_ENTER ? GLFW_KEY_ENTER : key, action == GLFW_PRESS, modifiers});
    });
    glfwSetCharCallback(window, [](GLFWwindow* from, unsigned character) {
        of(from).events_.push_back({Type::Character, static_cast<int>(character)});
    });
    glfwSetMouseButtonCallback(window, [](GLFWwindow* from, int button, int action, int modifiers) {
        of(from).events_.push_back({Type::Button, button, action == GLFW_PRESS, modifiers});
    });
    glfwSetCursorPosCallback(window, [](GLFWwindow* from, double x, double y) {
        of(from).events_.push_back({.type = Type::Motion, .vector = {static_cast<float>(x), static_cast<float>(y)}});
    });
    glfwSetScrollCallback(window, [](GLFWwindow* from, double x, double y) {
        of(from).events_.push_back({.type = Type::Wheel, .vector = {static_cast<float>(x), static_cast<float>(y)}});
    });
    glfwSetDropCallback(window, [](GLFWwindow* from, int count, const char** paths) {
        of(from).droppedFiles.assign(paths, paths + count);
        of(from).wake();
    });
    glfwSetWindowRefreshCallback(window, [](GLFWwindow* from) { of(from).wake(); });
    glfwSetWindowCloseCallback(window, [](GLFWwindow* from) { of(from).wake(); });
    glfwSetWindowContentScaleCallback(window, [](GLFWwindow* from, float, float) { of(from).wake(); });
}

bool InputQueue::deliver(const Event& event) {
    ImGuiIO& io = ImGui::GetIO();
    switch (event.type) {
        case Event::Type::Character: io.AddInputCharacter(static_cast<unsigned>(event.code)); return true;
        case Event::Type::Motion:
            mouse_ = event.vector;
            return !events_.empty() && events_.front().type == Event::Type::Button;
        case Event::Type::Wheel:
            io.MouseWheelH += event.vector.x;
            io.MouseWheel += event.vector.y;
            return false;
        case Event::Type::Button:
            buttons_ = event.down ? buttons_ | 1U << event.code : buttons_ & ~(1U << event.code);
            break;
        case Event::Type::Key: io.KeysDown[event.code] = event.down; break;
    }
    const auto held = [&](int modifier, int left, int right) {
        const bool isItself = event.type == Event::Type::Key && (event.code == left || event.code == right);
        return isItself ? event.down : (event.modifiers & modifier) != 0;
    };
    io.KeyCtrl = held(GLFW_MOD_CONTROL, GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL);
    io.KeyShift = held(GLFW_MOD_SHIFT, GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT);
    io.KeyAlt = held(GLFW_MOD_ALT, GLFW_KEY_LEFT_ALT, GLFW_KEY_RIGHT_ALT);

    const bool isTyping = event.type == Event::Type::Key && event.code < GLFW_KEY_ESCAPE && !io.KeyCtrl && !io.KeyAlt;
    // A command may move the focus or open a dialog, which takes ImGui a few frames.
    if (!isTyping && event.down == (event.type == Event::Type::Key) && event.code < GLFW_KEY_LEFT_SHIFT)
        pause_ = kSettlingFrames;
    return !isTyping;
}

void InputQueue::feed(bool holdKeys, bool holdsAll, bool canCancel) {
    ImGuiIO& io = ImGui::GetIO();
    framesOwed_ = std::max(framesOwed_ - 1, 0);
    pause_ = std::max(pause_ - 1, 0);
    const auto isReady = [&](const Event& event) {
        if (event.type == Event::Type::Key && event.code == GLFW_KEY_ESCAPE && canCancel) return true;
        if (holdsAll) return false;
        return !holdKeys || (event.type != Event::Type::Key && event.type != Event::Type::Character);
    };
    for (bool full = pause_ > 0; !full;) {
        const auto next = std::ranges::find_if(events_, isReady);
        if (next == events_.end()) break;
        const Event event = *next;
        events_.erase(next);
        full = deliver(event);
        wake();
    }
    // ImGui repeats a held key by its own clock, which must not run on while the release waits in the queue.
    io.KeyRepeatDelay = std::ranges::count(events_, Event::Type::Key, &Event::type) != 0 ? FLT_MAX : 0.4F;
    if (buttons_ != 0 || std::ranges::count(io.KeysDown, true) != 0) wake();
    io.MousePos = mouse_;
    for (int button = 0; button < ImGuiMouseButton_COUNT; ++button)
        io.MouseDown[button] = (buttons_ >> button & 1) != 0;
}

}  // namespace lupatch::gui
