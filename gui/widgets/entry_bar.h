// The field above a grid in which a cell's new value is typed.
#pragma once

#include <cstdint>
#include <string>

namespace lupatch::gui {

class EntryBar {
public:
    enum class Event : uint8_t { None, Entered, Tabbed, Escaped, LostFocus, Up, Down, Left, Right };
    enum class Start : uint8_t {
        /// The first letter that is typed replaces the text.
        Selected,
        /// As in a spreadsheet, Left and Right then end the typing and do not move in the text.
        ByTyping,
    };

    /// With `hasLines`, Ctrl+Enter starts a new line, and the arrows move in the text.
    void open(std::string text, Start start, bool hasLines);
    /// For when the text was refused.
    void takeFocusAgain();
    void close() { isOpen_ = false; }
    bool isOpen() const { return isOpen_; }
    const std::string& text() const { return text_; }

    /// Fills the available width. Call it only while it is open.
    Event draw();

private:
    void takeEarlyLetters();
    Event arrowEvent() const;

    std::string text_;
    bool isOpen_ = false;
    Start start_ = Start::Selected;
    bool hasLines_ = false;
    bool isSelected_ = false;
    bool asksForFocus_ = false;
    bool hasFocus_ = false;
    bool wasTabbed_ = false;
    int generation_ = 0;
};

}  // namespace lupatch::gui
