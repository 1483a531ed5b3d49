// The words that a cell can take, listed below it and narrowed by what is typed.
#pragma once

#include <imgui.h>

#include <optional>
#include <string>
#include <vector>

namespace lupatch::gui {

class PickList {
public:
    void open(std::vector<std::string> choices);
    void close() { open({}); }
    bool isOpen() const { return !choices_.empty(); }
    void narrowTo(std::string_view typed);

    /// Takes Up and Down. Returns the choice that was clicked.
    std::optional<std::string> draw(ImVec2 corner);
    /// The one that the arrow keys have reached.
    std::optional<std::string> marked() const;
    /// Whether the mouse was on the list in the last frame. A click there does not end the typing.
    bool hasMouse() const { return hasMouse_; }

private:
    std::vector<std::string> choices_;
    std::vector<std::string> shown_;
    std::optional<size_t> marked_;
    bool hasMouse_ = false;
};

}  // namespace lupatch::gui
