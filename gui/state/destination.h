// Places that one view can send the user to in another.
#pragma once

#include <optional>
#include <string>
#include <variant>

#include "change/change_set.h"

namespace lupatch::gui {

struct ToCell {
    /// The full name of a cell or of a value.
    std::string name;
    /// Whether its value is at once ready to be typed over.
    bool startsTyping = false;
};

struct ToCode {
    ScriptKey script;
    /// The position of the value to show, as a Use gives it. Without one, the line is shown.
    std::optional<uint32_t> literal;
    /// From 1.
    size_t line = 1;
};

using Destination = std::variant<ToCell, ToCode>;

}  // namespace lupatch::gui
