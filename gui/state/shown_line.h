// One line as the code editor lays it out. A hash, with the long comment that names it, takes the room of `#name`
// until the cursor enters it.
#pragma once

#include "state/text_buffer.h"

namespace lupatch::gui {

class ShownLine {
public:
    struct Fold {
        /// Offsets in the buffer.
        size_t from = 0;
        size_t to = 0;
        std::string label;
    };

    /// It holds for as long as the buffer and its selection stay as they are.
    ShownLine(const TextBuffer& buffer, size_t line);

    /// Null unless one starts there.
    const Fold* foldAt(size_t offset) const;
    /// Steps over one character or fold.
    void advance(size_t& offset, size_t& column) const;
    size_t columnAt(size_t offset) const;
    /// The place that is nearest to the column. In a fold, that is its number.
    size_t offsetAt(size_t column) const;

private:
    const TextBuffer& buffer_;
    size_t line_;
    std::vector<Fold> folds_;
};

/// Goes up or down to that column. Past the first or the last line, it goes to that end of the text.
void moveCursorByLines(TextBuffer& buffer, ptrdiff_t lines, size_t column, bool extends);

}  // namespace lupatch::gui
