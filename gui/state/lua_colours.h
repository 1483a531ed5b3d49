// Says what kind of token each part of a line is, without reading the whole text again after an edit.
#pragma once

#include "lua/lexer.h"
#include "state/text_buffer.h"

namespace lupatch::gui {

struct ColouredRun {
    /// Counted from the start of the line. The run starts where the one before it ends.
    size_t end = 0;
    lua::Token::Type type = lua::Token::Type::Space;
};

class LuaColours {
public:
    /// Of a longer line, the rest is left plain, so that a frame's cost stays bounded.
    static constexpr size_t kColouredBytes = 4096;

    /// Call this with the first line that an edit has changed.
    void forgetFrom(size_t line);
    /// The runs cover the whole line.
    std::vector<ColouredRun> runsOf(const TextBuffer& buffer, size_t line);

private:
    /// For each line so far, the opening of the comment or string that it starts inside, such as `--[[`. Mostly empty.
    std::vector<std::string> openings_ = {""};
};

}  // namespace lupatch::gui
