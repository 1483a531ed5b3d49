// Edits Lua in a TextBuffer. Only the lines that can be seen are looked at, so a frame costs the same for any length.
#pragma once

#include <imgui.h>

#include <optional>
#include <span>

#include "state/lua_colours.h"
#include "widgets/hint_box.h"

namespace lupatch::gui {

ImVec4 tokenColour(lua::Token::Type type);

class CodeEditor {
public:
    struct Underline {
        size_t from = 0;
        size_t to = 0;
        ImVec4 colour;
    };

    struct Options {
        bool isReadOnly = false;
        /// From 0.
        std::optional<size_t> errorLine;
        /// The starts of the matches of a search, in order, and the length of each.
        std::span<const size_t> matches;
        size_t matchSize = 0;
        std::vector<Underline> underlines;
        /// Without these there are no hints.
        const checks::Completion* completion = nullptr;
        const std::vector<std::string>* ownNames = nullptr;
    };

    /// What the user did that is for the owner to answer. Undo is too, since it may reach beyond this text.
    struct Events {
        bool hasKeyboard = false;
        /// The offset of the character under the mouse, unless a key has been pressed since the mouse moved.
        std::optional<size_t> hovered;
        /// After each of these, the cursor is at the click.
        bool wasControlClicked = false;
        bool wasRightClicked = false;
    };

    /// Call this before another buffer is drawn.
    void startOver();
    void takeKeyboard() { wantsKeyboard_ = true; }
    /// Scrolls to the selection, and puts it in the middle if it is out of sight.
    void showSelection() { scroll_ = Scroll::ToMiddle; }

    Events draw(TextBuffer& buffer, const Options& options, float height);

private:
    enum class Scroll : uint8_t { Stay, JustIntoView, ToMiddle };

    /// In the screen's pixels.
    struct Layout {
        ImVec2 character;
        /// The corners of the area that can be seen, with the gutter.
        ImVec2 least;
        ImVec2 most;
        float gutter = 0;
        /// Where the first character of the first line is, or would be.
        ImVec2 origin;

        ImVec2 at(size_t line, size_t column) const;
        size_t lineAt(float y, const TextBuffer& buffer) const;
        size_t columnAt(float x) const;
    };

    void takeKeys(TextBuffer& buffer, const Options& options, const Layout& layout);
    void takeMouse(TextBuffer& buffer, const Layout& layout, Events& events);
    void scrollToSelection(const TextBuffer& buffer, const Layout& layout);
    void drawGutter(const TextBuffer& buffer, const Options& options, const Layout& layout, size_t line) const;
    void drawCharacters(const TextBuffer& buffer, const Options& options, const Layout& layout, size_t line);
    void drawUnderlines(const TextBuffer& buffer, const Options& options, const Layout& layout) const;
    void drawLines(const TextBuffer& buffer, const Options& options, const Layout& layout, bool showsCursor);

    LuaColours colours_;
    HintBox hints_;
    /// The width of the widest line that has been seen, which is as far as the text scrolls sideways.
    size_t widestColumns_ = 0;
    /// The column that Up and Down return to after a shorter line, for as long as the cursor is where they left it.
    size_t wantedColumn_ = 0;
    std::optional<size_t> cursorAfterLineMove_;
    Scroll scroll_ = Scroll::Stay;
    bool wantsKeyboard_ = false;
    bool isDragging_ = false;
    bool isMouseInUse_ = false;
};

void copySelection(const TextBuffer& buffer);
void cutSelection(TextBuffer& buffer);
void pasteClipboard(TextBuffer& buffer);

}  // namespace lupatch::gui
