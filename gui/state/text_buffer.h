// Text that is being edited, with its selection and its undo. Places in it are offsets in bytes, and no byte changes
// unless an edit replaces it. Lines end with LF, CRLF or CR, in any mixture.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace lupatch::gui {

struct TextSelection {
    /// The end that stays where it is when the selection is extended.
    size_t anchor = 0;
    size_t cursor = 0;

    size_t from() const { return std::min(anchor, cursor); }
    size_t to() const { return std::max(anchor, cursor); }
    bool empty() const { return anchor == cursor; }
    bool operator==(const TextSelection&) const = default;
};

class TextBuffer {
public:
    static constexpr size_t kTabColumns = 4;

    /// Adjoining edits of the same kind are undone together, except those of the kind `Single`.
    enum class EditKind : uint8_t { Single, Typing, Erasing };

    struct Edit {
        size_t at = 0;
        std::string removed;
        std::string inserted;
        TextSelection selectionBefore;
    };

    struct History {
        std::vector<Edit> undo;
        std::vector<Edit> redo;
    };

    /// The text is UTF-8.
    explicit TextBuffer(std::string_view text = {});

    const std::string& text() const { return text_; }
    /// Rises with every change of the text.
    uint64_t revision() const { return revision_; }

    /// Lines count from 0, and there is always at least one.
    size_t lineCount() const { return lineStarts_.size(); }
    size_t lineAt(size_t offset) const;
    size_t lineStart(size_t line) const { return lineStarts_[line]; }
    /// Where the line's end of line starts.
    size_t lineEnd(size_t line) const;
    std::string_view line(size_t line) const;

    /// These step over a whole character or a whole CRLF, and stop at the ends of the text.
    size_t after(size_t offset) const;
    size_t before(size_t offset) const;
    /// Every character is one column wide, except that a tab reaches to the next tab stop.
    size_t columnAt(size_t offset) const;
    /// The place in that line which is nearest to the column.
    size_t offsetAt(size_t line, size_t column) const;

    TextSelection selection() const { return selection_; }
    std::string_view selectedText() const;
    /// An end that is past the text, or inside a character, is moved back.
    void select(TextSelection selection);

    /// One step of undo, or a part of one. The cursor ends up after the new text.
    void replace(size_t from, size_t to, std::string_view inserted, EditKind kind = EditKind::Single);
    /// Each returns whether there was a step to take.
    bool undo();
    bool redo();
    const History& history() const { return history_; }
    void forgetUndo();

    /// Takes another text and the history that belongs to it. The selection stays by the same words where it can.
    /// Returns the first offset at which the texts differ.
    size_t reset(std::string_view text, History history = {});

    /// A line is marked by being edited, and a mark moves with its line.
    bool isMarked(size_t line) const { return marks_[line] != 0; }
    void markOnly(const std::vector<size_t>& lines);

    /// The first line that has changed since the last call, or SIZE_MAX. What is known of earlier lines still holds.
    size_t takeFirstChangedLine();

private:
    void splice(size_t at, size_t removed, std::string_view inserted);
    bool joinLastEdit(const Edit& edit, EditKind kind);
    bool isInsideLineEnd(size_t offset) const;
    /// The nearest place at or before `offset` that splits neither a character nor a CRLF.
    size_t cursorStopAt(size_t offset) const;

    std::string text_;
    std::vector<size_t> lineStarts_ = {0};
    /// One for each line.
    std::vector<uint8_t> marks_ = {0};
    TextSelection selection_;
    History history_;
    /// The kind of edit that may still join the last step of undo.
    EditKind openKind_ = EditKind::Single;
    uint64_t revision_ = 0;
    size_t firstChangedLine_ = 0;
};

/// The column that follows a character which starts with this byte.
inline size_t columnAfter(size_t column, char first) {
    return first == '\t' ? (column / TextBuffer::kTabColumns + 1) * TextBuffer::kTabColumns : column + 1;
}

}  // namespace lupatch::gui
