#include "state/shown_line.h"

#include "base/encoding.h"
#include "base/number.h"
#include "base/text.h"
#include "state/lua_colours.h"
#include "state/text_commands.h"

namespace lupatch::gui {
namespace {

/// For text that starts like `--[[HASH:"Machete":0xac32dc3b]]2889014331`. None if the number is not that hash.
std::optional<ShownLine::Fold> foldAtStartOf(std::string_view text) {
    constexpr size_t kLongestLabel = 32;
    const bool isName = text.starts_with("--[[HASH:\"");
    const size_t close = text.find("]]");
    if ((!isName && !text.starts_with("--[[MEANS:\"")) || close == std::string_view::npos) return std::nullopt;
    const size_t start = text.find('"') + 1;
    const size_t end = text.rfind("\":0x", close);
    const size_t afterNumber = std::min(text.find_first_not_of("0123456789", close + 2), text.size());
    if (end == std::string_view::npos || end < start) return std::nullopt;
    const std::optional<Number> hash = Number::parse(text.substr(end + 2, close - end - 2));
    const std::optional<Number> number = Number::parse(text.substr(close + 2, afterNumber - close - 2));
    if (!hash || !number || hash->bits() != number->bits()) return std::nullopt;
    const std::string_view name = text.substr(start, end - start);
    const std::string label =
        printable(name.substr(0, characterStart(name, kLongestLabel))) + (name.size() > kLongestLabel ? "…" : "");
    return ShownLine::Fold{0, afterNumber, isName ? "#" + label : "#\"" + label + "\""};
}

}  // namespace

ShownLine::ShownLine(const TextBuffer& buffer, size_t line) : buffer_(buffer), line_(line) {
    const std::string_view text = buffer.line(line).substr(0, LuaColours::kColouredBytes);
    for (size_t at = text.find("--[["); at != std::string_view::npos; at = text.find("--[[", at + 1)) {
        std::optional<Fold> fold = foldAtStartOf(text.substr(at));
        if (!fold) continue;
        fold->from = buffer.lineStart(line) + at;
        at += fold->to - 1;
        fold->to += fold->from;
        const auto isInside = [&](size_t offset) { return offset > fold->from && offset <= fold->to; };
        if (!isInside(buffer.selection().cursor) && !isInside(buffer.selection().anchor))
            folds_.push_back(std::move(*fold));
    }
}

const ShownLine::Fold* ShownLine::foldAt(size_t offset) const {
    const auto fold = std::ranges::find(folds_, offset, &Fold::from);
    return fold == folds_.end() ? nullptr : &*fold;
}

void ShownLine::advance(size_t& offset, size_t& column) const {
    const Fold* fold = foldAt(offset);
    column = fold ? column + characterCount(fold->label) : columnAfter(column, buffer_.text()[offset]);
    offset = fold ? fold->to : buffer_.after(offset);
}

size_t ShownLine::columnAt(size_t offset) const {
    size_t column = 0;
    for (size_t at = buffer_.lineStart(line_); at < offset;) advance(at, column);
    return column;
}

size_t ShownLine::offsetAt(size_t column) const {
    const size_t end = buffer_.lineEnd(line_);
    size_t at = buffer_.lineStart(line_);
    for (size_t reached = 0; at < end;) {
        const size_t own = at;
        const size_t left = reached;
        advance(at, reached);
        if (foldAt(own) && column > left && column < reached) return at - 1;
        if (2 * column < left + reached) return own;
    }
    return at;
}

void moveCursorByLines(TextBuffer& buffer, ptrdiff_t lines, size_t column, bool extends) {
    const ptrdiff_t line = static_cast<ptrdiff_t>(buffer.lineAt(buffer.selection().cursor)) + lines;
    if (line < 0) return placeCursor(buffer, 0, extends);
    if (static_cast<size_t>(line) >= buffer.lineCount()) return placeCursor(buffer, buffer.text().size(), extends);
    placeCursor(buffer, ShownLine(buffer, static_cast<size_t>(line)).offsetAt(column), extends);
}

}  // namespace lupatch::gui
