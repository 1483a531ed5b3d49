// What the code editor offers while the user types: names that complete a word, and what a call takes.
#pragma once

#include "checks/completion.h"
#include "state/text_buffer.h"

namespace lupatch::gui {

struct CodeHints {
    /// Where the word starts that the names would replace. It ends at the cursor.
    size_t wordStart = 0;
    std::vector<std::string> names;

    /// Empty unless the cursor is in the arguments of a function that the game has.
    std::string function;
    std::vector<std::string> arguments;
    size_t argument = 0;
};

/// `ownNames` are the script's, sorted. Names come after two letters or a dot, or at once if they are `asked` for.
CodeHints hintsAtCursor(const TextBuffer& buffer, const checks::Completion& completion,
                        const std::vector<std::string>& ownNames, bool asked);

}  // namespace lupatch::gui
