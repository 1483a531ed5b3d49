// Leads from a place in a script to the cell that holds its value, and from a hash to its text.
#pragma once

#include "state/script_document.h"

namespace lupatch::gui {

/// Each part is empty where there is none.
struct CodeLink {
    /// The name of the cell, or of the value if no table has it.
    std::string cell;
    std::string label;
    /// For a hash that the game has words for: the name of that text, and the words with any pending edit.
    std::string text;
    std::string words;
};

/// For the value that has the character at this offset.
CodeLink linkAt(const Session& session, ScriptDocument& document, size_t offset);

/// For the value at the cursor, or else the nearest one in its line.
CodeLink linkNearCursor(const Session& session, ScriptDocument& document);

}  // namespace lupatch::gui
