// A list that drops down to choose from, and is narrowed by typing.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "widgets/list_cursor.h"

namespace lupatch::gui {

class DropList {
public:
    struct Item {
        std::string name;
        /// Shown beside the name, and searched too.
        std::string note;
    };

    /// The cursor starts on the item named `current`.
    void open(std::vector<Item> items, const std::string& current = {});
    /// Call it right after the control that opens it. Returns the name that was picked. With `takesAnyText`, Enter
    /// gives the typed text itself where no item matches.
    std::optional<std::string> draw(const char* hint, bool takesAnyText = false);

private:
    void filter();
    std::optional<std::string> drawItems();

    std::vector<Item> items_;
    std::vector<size_t> matches_;
    std::string typed_;
    ListCursor cursor_;
    bool opens_ = false;
};

}  // namespace lupatch::gui
