// Lua with its syntax coloured, drawn a screen at a time.
#pragma once

#include "decompiler/decompile.h"
#include "lua/lexer.h"

namespace lupatch::gui {

class CodeView {
public:
    /// The mark is highlighted and brought into view.
    void show(std::string_view source, std::optional<decompiler::Span> mark = {});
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

    void drawLine(size_t row) const;

    std::vector<std::vector<Piece>> lines_;
    std::optional<size_t> markedLine_;
    size_t markedColumn_ = 0;
    size_t longest_ = 0;
    int framesToScroll_ = 0;
};

}  // namespace lupatch::gui
