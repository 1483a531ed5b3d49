// What an editor shows beside a script's text: its functions, and the names to complete.
#pragma once

#include "state/text_buffer.h"

namespace lupatch::gui {

struct ScriptOutline {
    struct Function {
        std::string name;
        /// From 0.
        size_t line = 0;
        /// True if any of its lines is marked.
        bool isChanged = false;
    };

    /// Those that have a name, in the order of the text.
    std::vector<Function> functions;
    /// Every name in the text, sorted.
    std::vector<std::string> names;
};

/// The text need not compile.
ScriptOutline outlineOf(const TextBuffer& buffer);

}  // namespace lupatch::gui
