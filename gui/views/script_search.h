#pragma once

#include "state/code_search.h"
#include "widgets/list_cursor.h"

namespace lupatch::gui {

/// Searches all scripts from beside the code editor.
class ScriptSearch {
public:
    struct Choice {
        ToCode place;
        /// False for the arrow keys, which leave the keyboard in the field.
        bool startsEditing = true;
    };

    /// The words, if there are any, become those to search for.
    void start(std::string_view words);
    std::optional<Choice> draw(const GamePointer& game);

private:
    std::string words_;
    bool takesKeyboard_ = false;
    bool entersWhenFound_ = false;
    ListCursor cursor_;
    CodeSearch search_;
};

}  // namespace lupatch::gui
