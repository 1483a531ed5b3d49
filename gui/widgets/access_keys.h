// Controls that Alt with a letter also works. In a label, `&` stands before that letter, which is shown underlined.
#pragma once

#include <string_view>

namespace lupatch::gui {

/// False while a dialog or a list is open above the window that is being drawn.
bool windowHasKeys();
/// The key is an upper-case letter or a digit.
bool pressedWithAlt(char key);

bool keyButton(std::string_view label, bool enabled = true);
/// Returns whether `on` changed.
bool keyCheckbox(std::string_view label, bool& on);
/// Returns whether it was chosen just now.
bool keyRadio(std::string_view label, bool isChosen);
/// Stands before a text field, and its key puts the focus there. The width is in lines of text; 0 fits the label.
void keyLabel(std::string_view label, float width = 0);

/// Takes the keyboard away from whichever text field has it.
void leaveTextField();

}  // namespace lupatch::gui
