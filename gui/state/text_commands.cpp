#include "state/text_commands.h"

#include "base/encoding.h"
#include "base/text.h"
#include "lua/lexer.h"

namespace lupatch::gui {
namespace {

enum class CharacterClass : uint8_t { Blank, LineEnd, Word, Sign };

/// A point between digits belongs to its number, so that a double click selects all of `2550.0`.
CharacterClass classAt(const std::string& text, size_t offset) {
    const char c = text[offset];
    if (c == ' ' || c == '\t') return CharacterClass::Blank;
    if (c == '\n' || c == '\r') return CharacterClass::LineEnd;
    const bool isInNumber = c == '.' && offset > 0 && isDigit(text[offset - 1]) && isDigit(text[offset + 1]);
    return isWordPart(c) || (c & 0x80) != 0 || isInNumber ? CharacterClass::Word : CharacterClass::Sign;
}

size_t runStart(const std::string& text, size_t offset, CharacterClass kind) {
    while (offset > 0 && classAt(text, offset - 1) == kind) --offset;
    return offset;
}

size_t runEnd(const std::string& text, size_t offset, CharacterClass kind) {
    while (offset < text.size() && classAt(text, offset) == kind) ++offset;
    return offset;
}

std::string_view indentOf(std::string_view line) {
    return line.substr(0, line.find_first_not_of(" \t"));
}

size_t targetOf(const TextBuffer& buffer, Motion motion) {
    const std::string& text = buffer.text();
    const size_t cursor = buffer.selection().cursor;
    const size_t line = buffer.lineAt(cursor);
    const size_t start = buffer.lineStart(line);
    const size_t end = buffer.lineEnd(line);
    switch (motion) {
        case Motion::Left: return buffer.before(cursor);
        case Motion::Right: return buffer.after(cursor);
        case Motion::WordLeft: {
            if (cursor == start) return buffer.before(cursor);
            const size_t wordEnd = runStart(text, cursor, CharacterClass::Blank);
            return wordEnd == start ? start : runStart(text, wordEnd, classAt(text, wordEnd - 1));
        }
        case Motion::WordRight: {
            if (cursor == end) return buffer.after(cursor);
            const size_t wordStart = runEnd(text, cursor, CharacterClass::Blank);
            return wordStart == end ? end : runEnd(text, wordStart, classAt(text, wordStart));
        }
        case Motion::LineStart: {
            const size_t code = start + indentOf(buffer.line(line)).size();
            return cursor == code ? start : code;
        }
        case Motion::LineEnd: return end;
        case Motion::TextStart: return 0;
        case Motion::TextEnd: break;
    }
    return text.size();
}

std::string lineEndAtCursor(const TextBuffer& buffer) {
    if (buffer.lineCount() == 1) return "\n";
    const size_t line = std::min(buffer.lineAt(buffer.selection().from()), buffer.lineCount() - 2);
    return buffer.text().substr(buffer.lineEnd(line), buffer.lineStart(line + 1) - buffer.lineEnd(line));
}

/// One level of indent, as the first indented line has it.
std::string indentUnit(const TextBuffer& buffer) {
    constexpr size_t kLinesLookedAt = 500;
    for (size_t line = 0; line < std::min(buffer.lineCount(), kLinesLookedAt); ++line) {
        const std::string_view indent = indentOf(buffer.line(line));
        if (indent.empty() || indent.size() == buffer.line(line).size()) continue;
        if (indent.starts_with('\t')) return "\t";
        return std::string(std::clamp<size_t>(indent.size(), 2, TextBuffer::kTabColumns), ' ');
    }
    return "  ";
}

/// Whether the line leaves a block or a bracket open, so that the next goes further in.
bool opensBlock(std::string_view line) {
    int open = 0;
    for (const lua::Token& token : lua::codeTokens(line)) {
        const std::string_view word = token.text;
        if (word == "end" || word == "until" || word == "else" || word == "elseif" || word == "}")
            open = std::max(open - 1, 0);
        if (word == "function" || word == "do" || word == "then" || word == "else" || word == "repeat" || word == "{")
            ++open;
    }
    return open > 0;
}

bool closesBlock(std::string_view word) {
    return word == "end" || word == "else" || word == "elseif" || word == "until" || word == "}";
}

/// A line whose first word has just come to close a block moves out, and back in if that word goes on.
void indentByFirstWord(TextBuffer& buffer, std::string_view before) {
    const size_t line = buffer.lineAt(buffer.selection().cursor);
    const std::string_view indent = indentOf(buffer.line(line));
    const std::string word(buffer.line(line).substr(indent.size()));
    const bool goesOn = closesBlock(before) && isWordPart(before[0]) && std::ranges::all_of(word, isWordPart) &&
                        !word.starts_with("else");
    if (line == 0 || buffer.selection().cursor != buffer.lineEnd(line) || (!closesBlock(word) && !goesOn)) return;
    size_t above = line - 1;
    while (above > 0 && trim(buffer.line(above)).empty()) --above;
    const std::string unit = indentUnit(buffer);
    std::string wanted = std::string(indentOf(buffer.line(above))) + (opensBlock(buffer.line(above)) ? unit : "");
    if (!goesOn) wanted.resize(wanted.size() - std::min(wanted.size(), unit.size()));
    // An indent that the user has taken back by hand stays.
    if (goesOn ? wanted.size() > indent.size() : wanted.size() < indent.size())
        buffer.replace(buffer.lineStart(line), buffer.lineEnd(line), wanted + word);
}

/// Rewrites every line that the selection touches, as one step of undo.
template <class Rewrite>
void rewriteSelectedLines(TextBuffer& buffer, Rewrite&& rewrite) {
    const TextSelection selection = buffer.selection();
    const size_t first = buffer.lineAt(selection.from());
    const size_t last = buffer.lineAt(selection.empty() ? selection.to() : buffer.before(selection.to()));
    const size_t from = buffer.lineStart(first);
    const size_t to = wholeLine(buffer, last).to();
    std::string lines;
    for (size_t line = first; line <= last; ++line) {
        lines += rewrite(buffer.line(line));
        lines.append(buffer.text(), buffer.lineEnd(line), wholeLine(buffer, line).to() - buffer.lineEnd(line));
    }
    if (buffer.text().compare(from, to - from, lines) == 0) return;
    buffer.replace(from, to, lines);
    if (selection.empty()) {
        placeCursor(buffer, from + lines.size() - std::min(lines.size(), to - selection.cursor));
    } else {
        buffer.select({from, from + lines.size()});
    }
}

}  // namespace

void placeCursor(TextBuffer& buffer, size_t offset, bool extends) {
    buffer.select({extends ? buffer.selection().anchor : offset, offset});
}

void moveCursor(TextBuffer& buffer, Motion motion, bool extends) {
    const TextSelection selection = buffer.selection();
    const bool leavesSelection = !extends && !selection.empty();
    if (leavesSelection && motion == Motion::Left) return placeCursor(buffer, selection.from());
    if (leavesSelection && motion == Motion::Right) return placeCursor(buffer, selection.to());
    placeCursor(buffer, targetOf(buffer, motion), extends);
}

TextSelection wordAt(const TextBuffer& buffer, size_t offset) {
    const size_t line = buffer.lineAt(offset);
    if (buffer.line(line).empty()) return {offset, offset};
    offset = std::min(offset, buffer.lineEnd(line) - 1);
    const CharacterClass kind = classAt(buffer.text(), offset);
    return {runStart(buffer.text(), offset, kind), runEnd(buffer.text(), offset, kind)};
}

TextSelection wholeLine(const TextBuffer& buffer, size_t line) {
    return {buffer.lineStart(line), buffer.after(buffer.lineEnd(line))};
}

void typeText(TextBuffer& buffer, std::string_view typed) {
    const std::string before(trim(buffer.line(buffer.lineAt(buffer.selection().cursor))).substr(0, 8));
    buffer.replace(buffer.selection().from(), buffer.selection().to(), typed, TextBuffer::EditKind::Typing);
    if (before.size() < 8) indentByFirstWord(buffer, before);
}

void pasteText(TextBuffer& buffer, std::string_view pasted) {
    buffer.replace(buffer.selection().from(), buffer.selection().to(),
                   withLineEnds(ensureUtf8(pasted), lineEndAtCursor(buffer)));
}

void breakLine(TextBuffer& buffer) {
    const TextSelection selection = buffer.selection();
    const size_t line = buffer.lineAt(selection.from());
    const std::string_view start = buffer.line(line).substr(0, selection.from() - buffer.lineStart(line));
    const std::string indent = std::string(indentOf(start)) + (opensBlock(start) ? indentUnit(buffer) : "");
    buffer.replace(selection.from(), selection.to(), lineEndAtCursor(buffer) + indent);
}

void eraseText(TextBuffer& buffer, Motion motion) {
    const TextSelection selection = buffer.selection();
    if (!selection.empty()) return buffer.replace(selection.from(), selection.to(), "");
    const TextSelection reach{selection.cursor, targetOf(buffer, motion)};
    buffer.replace(reach.from(), reach.to(), "", TextBuffer::EditKind::Erasing);
}

void indentLines(TextBuffer& buffer) {
    const std::string unit = indentUnit(buffer);
    const TextSelection selection = buffer.selection();
    if (buffer.lineAt(selection.from()) == buffer.lineAt(selection.to())) return typeText(buffer, unit);
    rewriteSelectedLines(buffer, [&](std::string_view line) { return line.empty() ? "" : unit + std::string(line); });
}

void unindentLines(TextBuffer& buffer) {
    const std::string unit = indentUnit(buffer);
    const size_t spaces = unit == "\t" ? TextBuffer::kTabColumns : unit.size();
    rewriteSelectedLines(buffer, [&](std::string_view line) {
        return line.substr(line.starts_with('\t') ? 1 : std::min({spaces, line.find_first_not_of(' '), line.size()}));
    });
}

std::vector<size_t> findInText(std::string_view text, std::string_view words, bool matchesCase) {
    std::vector<size_t> matches;
    if (words.empty()) return matches;
    const std::string lowerText = matchesCase ? std::string(text) : lowerCase(text);
    const std::string wanted = matchesCase ? std::string(words) : lowerCase(words);
    for (size_t at = lowerText.find(wanted); at != std::string::npos; at = lowerText.find(wanted, at + wanted.size()))
        matches.push_back(at);
    return matches;
}

void replaceMatches(TextBuffer& buffer, std::span<const size_t> starts, size_t size, std::string_view words) {
    if (starts.empty()) return;
    std::string replaced;
    size_t done = starts.front();
    for (const size_t start : starts) {
        replaced.append(buffer.text(), done, start - done).append(words);
        done = start + size;
    }
    buffer.replace(starts.front(), done, replaced);
}

}  // namespace lupatch::gui
