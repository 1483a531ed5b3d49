// The field above a grid in which a cell's new value is typed.
#pragma once

#include <cstdint>
#include <string>

namespace lupatch::gui {

class EntryBar {
public:
    enum class Event : uint8_t { None, Entered, Tabbed, Escaped, Left };

    /// With `isSelected`, the first letter that is typed replaces the text.
    void open(std::string text, bool isSelected);
    void close() { isOpen_ = false; }
    bool isOpen() const { return isOpen_; }
    const std::string& text() const { return text_; }

    /// Fills the available width. Call it only while it is open.
    Event draw();

private:
    void takeEarlyLetters();

    std::string text_;
    bool isOpen_ = false;
    bool isSelected_ = false;
    bool asksForFocus_ = false;
    bool hasFocus_ = false;
    bool wasTabbed_ = false;
    int generation_ = 0;
};

}  // namespace lupatch::gui
