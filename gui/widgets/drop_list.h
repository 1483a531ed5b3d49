// A list that drops down to choose from, and is narrowed by typing.
#pragma once

#include <imgui.h>

#include <optional>
#include <string>
#include <vector>

#include "widgets/list_cursor.h"

namespace lupatch::gui {

/// For the button that opens a list: "Level: ep1 ▾".
std::string dropDownLabel(std::string_view title, const std::string& chosen);

/// It is drawn either as a popup with a field of its own, or below a cell that is being typed in.
class DropList {
public:
    struct Item {
        std::string name;
        /// Shown beside the name, and searched too.
        std::string note;
    };
    static std::vector<Item> itemsNamed(const std::vector<std::string>& names);

    /// In a popup, the cursor starts on the item named `current`.
    void open(std::vector<Item> items, const std::string& current = {});
    void close() { open({}); }
    bool isOpen() const { return !items_.empty(); }
    void narrowTo(std::string_view typed);

    /// Call it right after the control that opens it. Returns the name that was picked. With `takesAnyText`, Enter
    /// gives the typed text itself where no item matches.
    std::optional<std::string> drawPopup(const char* hint, bool takesAnyText = false);

    /// Takes Up and Down, and leaves the focus where it is. Returns the name that was clicked.
    std::optional<std::string> drawBelowCell(ImVec2 corner);
    /// Below a cell there is none until Down is pressed, so that Enter takes what was typed.
    std::optional<std::string> marked() const;
    /// Whether the mouse was on the list below a cell in the last frame. A click there does not end the typing.
    bool hasMouse() const { return hasMouse_; }

private:
    std::optional<std::string> drawItems();

    std::vector<Item> items_;
    std::vector<size_t> matches_;
    std::string typed_;
    ListCursor cursor_;
    bool showsCursor_ = false;
    bool opensPopup_ = false;
    bool hasMouse_ = false;
};

}  // namespace lupatch::gui
