// Lua with its syntax coloured, drawn a screen at a time.
#pragma once

#include "decompiler/decompile.h"
#include "lua/lexer.h"

namespace lupatch::gui {

class CodeView {
public:
    /// The mark is highlighted and brought into view. With `columns`, lines wrap there and have no numbers or indent.
    void show(std::string_view source, std::optional<decompiler::Span> mark = {}, size_t columns = 0);
    /// How many fit in the room that is left.
    static size_t columnsAvailable();
    /// From 1.
    void goToLine(size_t line);
    /// A height of 0 fills the room.
    void draw(float height);

private:
    struct Piece {
        std::string text;
        lua::Token::Type type;
        bool isMarked;
    };

    void add(std::string_view text, lua::Token::Type type, bool isMarked);
    void drawLine(size_t row) const;

    std::vector<std::vector<Piece>> lines_;
    std::optional<size_t> markedLine_;
    size_t wrapAt_ = 0;
    size_t column_ = 0;
    size_t longest_ = 0;
    int framesToScroll_ = 0;
};

}  // namespace lupatch::gui
