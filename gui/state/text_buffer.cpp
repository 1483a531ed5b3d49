#include "state/text_buffer.h"

#include <span>
#include <utility>

#include "base/encoding.h"

namespace lupatch::gui {

TextBuffer::TextBuffer(std::string_view text) {
    splice(0, 0, text);
    markOnly({});
}

size_t TextBuffer::lineAt(size_t offset) const {
    return static_cast<size_t>(std::ranges::upper_bound(lineStarts_, offset) - lineStarts_.begin()) - 1;
}

size_t TextBuffer::lineEnd(size_t line) const {
    return line + 1 == lineCount() ? text_.size() : cursorStopAt(lineStarts_[line + 1] - 1);
}

std::string_view TextBuffer::line(size_t line) const {
    return std::string_view(text_).substr(lineStart(line), lineEnd(line) - lineStart(line));
}

bool TextBuffer::isInsideLineEnd(size_t offset) const {
    return offset > 0 && offset < text_.size() && text_[offset - 1] == '\r' && text_[offset] == '\n';
}

size_t TextBuffer::cursorStopAt(size_t offset) const {
    return isInsideLineEnd(offset) ? offset - 1 : characterStart(text_, offset);
}

size_t TextBuffer::after(size_t offset) const {
    const size_t next = characterEnd(text_, offset);
    return isInsideLineEnd(next) ? next + 1 : next;
}

size_t TextBuffer::before(size_t offset) const {
    return offset == 0 ? 0 : cursorStopAt(offset - 1);
}

size_t TextBuffer::columnAt(size_t offset) const {
    size_t column = 0;
    for (size_t at = lineStart(lineAt(offset)); at < offset; at = after(at)) column = columnAfter(column, text_[at]);
    return column;
}

size_t TextBuffer::offsetAt(size_t line, size_t column) const {
    const size_t end = lineEnd(line);
    size_t at = lineStart(line);
    for (size_t reached = 0; at < end; at = after(at)) {
        const size_t next = columnAfter(reached, text_[at]);
        if (2 * column < reached + next) break;
        reached = next;
    }
    return at;
}

std::string_view TextBuffer::selectedText() const {
    return std::string_view(text_).substr(selection_.from(), selection_.to() - selection_.from());
}

void TextBuffer::select(TextSelection selection) {
    selection_ = {cursorStopAt(selection.anchor), cursorStopAt(selection.cursor)};
    openKind_ = EditKind::Single;
}

void TextBuffer::splice(size_t at, size_t removed, std::string_view inserted) {
    text_.replace(at, removed, inserted);
    // Whether a line starts somewhere depends on the bytes on both sides, so both ends of the edit are looked at again.
    const size_t firstOpen = std::max<size_t>(at, 1);
    std::vector<size_t> starts;
    for (size_t offset = firstOpen; offset <= at + inserted.size(); ++offset) {
        if (text_[offset - 1] == '\n' || (text_[offset - 1] == '\r' && text_[offset] != '\n')) starts.push_back(offset);
    }
    const auto first = std::ranges::lower_bound(lineStarts_, firstOpen) - lineStarts_.begin();
    const auto last = std::ranges::upper_bound(lineStarts_, at + removed) - lineStarts_.begin();
    const size_t growth = inserted.size() - removed;
    for (size_t& start : std::span(lineStarts_).subspan(last)) start += growth;
    lineStarts_.erase(lineStarts_.begin() + first, lineStarts_.begin() + last);
    lineStarts_.insert(lineStarts_.begin() + first, starts.begin(), starts.end());
    marks_.erase(marks_.begin() + first, marks_.begin() + last);
    marks_.insert(marks_.begin() + first, starts.size(), 1);
    marks_[lineAt(at)] = 1;
    firstChangedLine_ = std::min(firstChangedLine_, static_cast<size_t>(first - 1));
    ++revision_;
}

bool TextBuffer::joinLastEdit(const Edit& edit, EditKind kind) {
    if (kind == EditKind::Single || kind != openKind_) return false;
    Edit& last = history_.undo.back();
    if (kind == EditKind::Typing) {
        const bool startsWord = last.inserted.ends_with(' ') && !edit.inserted.starts_with(' ');
        if (startsWord || !edit.removed.empty() || edit.at != last.at + last.inserted.size()) return false;
        last.inserted += edit.inserted;
    } else if (edit.at == last.at) {
        last.removed += edit.removed;
    } else if (edit.at + edit.removed.size() == last.at) {
        last.removed.insert(0, edit.removed);
        last.at = edit.at;
    } else {
        return false;
    }
    return true;
}

void TextBuffer::replace(size_t from, size_t to, std::string_view inserted, EditKind kind) {
    if (from == to && inserted.empty()) return;
    Edit edit{from, text_.substr(from, to - from), std::string(inserted), selection_};
    const size_t end = from + inserted.size();
    splice(from, to - from, edit.inserted);
    if (!joinLastEdit(edit, kind)) history_.undo.push_back(std::move(edit));
    history_.redo.clear();
    select({end, end});
    openKind_ = kind;
}

bool TextBuffer::undo() {
    if (history_.undo.empty()) return false;
    const Edit& edit = history_.redo.emplace_back(std::move(history_.undo.back()));
    history_.undo.pop_back();
    splice(edit.at, edit.inserted.size(), edit.removed);
    select(edit.selectionBefore);
    return true;
}

bool TextBuffer::redo() {
    if (history_.redo.empty()) return false;
    const Edit& edit = history_.undo.emplace_back(std::move(history_.redo.back()));
    history_.redo.pop_back();
    splice(edit.at, edit.removed.size(), edit.inserted);
    select({edit.at + edit.inserted.size(), edit.at + edit.inserted.size()});
    return true;
}

void TextBuffer::forgetUndo() {
    history_.undo.clear();
    openKind_ = EditKind::Single;
}

size_t TextBuffer::reset(std::string_view text, History history) {
    const auto sameStart = static_cast<size_t>(std::ranges::mismatch(text_, text).in2 - text.begin());
    const std::string_view oldRest = std::string_view(text_).substr(sameStart);
    std::string_view newRest = text.substr(sameStart);
    const auto sameEnd = static_cast<size_t>(
        std::mismatch(newRest.rbegin(), newRest.rend(), oldRest.rbegin(), oldRest.rend()).first - newRest.rbegin());
    newRest.remove_suffix(sameEnd);
    const size_t removed = oldRest.size() - sameEnd;

    // A place between the first and the last difference keeps its line and its column.
    struct Place {
        size_t offset;
        size_t line;
        size_t column;
    };
    const auto placeOf = [&](size_t offset) { return Place{offset, lineAt(offset), columnAt(offset)}; };
    const auto follow = [&](const Place& place) {
        if (place.offset <= sameStart) return place.offset;
        if (place.offset >= sameStart + removed) return place.offset - removed + newRest.size();
        return offsetAt(std::min(place.line, lineCount() - 1), place.column);
    };
    const Place anchor = placeOf(selection_.anchor);
    const Place cursor = placeOf(selection_.cursor);
    if (removed != 0 || !newRest.empty()) splice(sameStart, removed, newRest);
    select({follow(anchor), follow(cursor)});
    history_ = std::move(history);
    return sameStart;
}

void TextBuffer::markOnly(const std::vector<size_t>& lines) {
    marks_.assign(lineCount(), 0);
    for (const size_t line : lines) marks_.at(line) = 1;
}

size_t TextBuffer::takeFirstChangedLine() {
    return std::exchange(firstChangedLine_, SIZE_MAX);
}

}  // namespace lupatch::gui
