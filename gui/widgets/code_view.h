// A short piece of Lua in a narrow space, coloured and wrapped, with one part of it marked and kept in view.
#pragma once

#include "decompiler/decompile.h"
#include "lua/lexer.h"

namespace lupatch::gui {

class CodeView {
public:
    void show(std::string source, decompiler::Span mark = {});
    /// A height of 0 fills the room.
    void draw(float height);

private:
    struct Piece {
        std::string text;
        lua::Token::Type type;
        bool isMarked;
    };

    void wrap();
    void add(std::string_view text, lua::Token::Type type, bool isMarked);
    void drawRow(size_t row) const;

    std::string source_;
    decompiler::Span mark_;
    std::vector<std::vector<Piece>> rows_;
    /// The row in which the mark starts.
    std::optional<size_t> markedRow_;
    /// The room that the rows were made for. They are made again, and scrolled to the mark, when it changes.
    size_t columns_ = 0;
    float height_ = 0;
    /// How much of the last row is filled.
    size_t column_ = 0;
    int framesToScroll_ = 0;
};

}  // namespace lupatch::gui
