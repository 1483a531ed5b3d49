// What the keys of a code editor do to its text.
#pragma once

#include <span>
#include "state/text_buffer.h"

namespace lupatch::gui {

enum class Motion : uint8_t { Left, Right, WordLeft, WordRight, LineStart, LineEnd, TextStart, TextEnd };

/// With `extends`, the selection's anchor stays where it is.
void placeCursor(TextBuffer& buffer, size_t offset, bool extends = false);
/// `LineStart` goes to the end of the indent, and from there to the very start.
void moveCursor(TextBuffer& buffer, Motion motion, bool extends);

/// The word, the blanks or the signs around a character.
TextSelection wordAt(const TextBuffer& buffer, size_t offset);
/// With its end of line.
TextSelection wholeLine(const TextBuffer& buffer, size_t line);

// Each of these three replaces the selection. New lines end as the line that they are put into does.
void typeText(TextBuffer& buffer, std::string_view typed);
void pasteText(TextBuffer& buffer, std::string_view pasted);
/// The new line gets the indent of the old one, and one more inside a block that has just been opened.
void breakLine(TextBuffer& buffer);

/// Erases the selection, or without one, as far as the motion would go.
void eraseText(TextBuffer& buffer, Motion motion);
/// Indents the selected lines in the style of the text. Within one line, it types an indent instead.
void indentLines(TextBuffer& buffer);
void unindentLines(TextBuffer& buffer);

/// Where the words start. The matches do not overlap.
std::vector<size_t> findInText(std::string_view text, std::string_view words, bool matchesCase = false);
/// As one step of undo.
void replaceMatches(TextBuffer& buffer, std::span<const size_t> starts, size_t size, std::string_view words);

}  // namespace lupatch::gui
