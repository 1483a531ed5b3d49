// The code editor's keys and mouse.
#include <imgui_internal.h>

#include "base/encoding.h"
#include "state/shown_line.h"
#include "state/text_commands.h"
#include "widgets/code_editor.h"
#include "widgets/controls.h"

namespace lupatch::gui {
namespace {

void takeEditingKeys(TextBuffer& buffer) {
    const ImGuiIO& io = ImGui::GetIO();
    const std::string typed = io.KeyCtrl && !io.KeyAlt ? "" : typedText();
    // One at a time, since undo groups what is typed by its words.
    for (size_t at = 0; at < typed.size(); at = characterEnd(typed, at))
        typeText(buffer, typed.substr(at, characterEnd(typed, at) - at));
    if (pressed(ImGuiKey_Enter) && !io.KeyCtrl) breakLine(buffer);
    if (pressed(ImGuiKey_Backspace)) eraseText(buffer, io.KeyCtrl ? Motion::WordLeft : Motion::Left);
    if (pressedWithControl('X') || (io.KeyShift && pressed(ImGuiKey_Delete))) {
        cutSelection(buffer);
    } else if (pressed(ImGuiKey_Delete)) {
        eraseText(buffer, io.KeyCtrl ? Motion::WordRight : Motion::Right);
    }
    if (pressedWithControl('V') || (io.KeyShift && pressed(ImGuiKey_Insert))) pasteClipboard(buffer);
    if (!pressed(ImGuiKey_Tab) || io.KeyCtrl || io.KeyAlt) return;
    if (io.KeyShift) {
        unindentLines(buffer);
    } else {
        indentLines(buffer);
    }
}

/// With nothing selected, the clipboard's keys mean the cursor's line.
TextSelection selectionOrLine(const TextBuffer& buffer) {
    const TextSelection selection = buffer.selection();
    return selection.empty() ? wholeLine(buffer, buffer.lineAt(selection.cursor)) : selection;
}

}  // namespace

void copySelection(const TextBuffer& buffer) {
    const TextSelection copied = selectionOrLine(buffer);
    ImGui::SetClipboardText(buffer.text().substr(copied.from(), copied.to() - copied.from()).c_str());
}

void cutSelection(TextBuffer& buffer) {
    copySelection(buffer);
    const TextSelection cut = selectionOrLine(buffer);
    buffer.replace(cut.from(), cut.to(), "");
}

void pasteClipboard(TextBuffer& buffer) {
    const char* pasted = ImGui::GetClipboardText();
    if (pasted && pasted[0] != '\0') pasteText(buffer, pasted);
}

void CodeEditor::takeKeys(TextBuffer& buffer, const Options& options, const Layout& layout) {
    const ImGuiIO& io = ImGui::GetIO();
    const TextSelection selectionBefore = buffer.selection();
    const uint64_t revisionBefore = buffer.revision();
    if (!options.isReadOnly) takeEditingKeys(buffer);

    const auto moveOn = [&](ImGuiKey key, Motion plain, Motion withControl) {
        if (pressed(key)) moveCursor(buffer, io.KeyCtrl ? withControl : plain, io.KeyShift);
    };
    moveOn(ImGuiKey_LeftArrow, Motion::Left, Motion::WordLeft);
    moveOn(ImGuiKey_RightArrow, Motion::Right, Motion::WordRight);
    moveOn(ImGuiKey_Home, Motion::LineStart, Motion::TextStart);
    moveOn(ImGuiKey_End, Motion::LineEnd, Motion::TextEnd);

    const auto moveByLines = [&](ptrdiff_t lines) {
        if (cursorAfterLineMove_ != buffer.selection().cursor)
            wantedColumn_ =
                ShownLine(buffer, buffer.lineAt(buffer.selection().cursor)).columnAt(buffer.selection().cursor);
        moveCursorByLines(buffer, lines, wantedColumn_, io.KeyShift);
        cursorAfterLineMove_ = buffer.selection().cursor;
    };
    const auto page =
        std::max<ptrdiff_t>(1, static_cast<ptrdiff_t>((layout.most.y - layout.least.y) / layout.character.y) - 2);
    if (pressed(ImGuiKey_UpArrow)) moveByLines(-1);
    if (pressed(ImGuiKey_DownArrow)) moveByLines(1);
    if (pressed(ImGuiKey_PageUp)) moveByLines(-page);
    if (pressed(ImGuiKey_PageDown)) moveByLines(page);

    if (buffer.selection() != selectionBefore || buffer.revision() != revisionBefore) {
        scroll_ = Scroll::JustIntoView;
        isMouseInUse_ = false;
    }
    if (pressedWithControl('A')) buffer.select({0, buffer.text().size()});
    if (pressedWithControl('C') || (io.KeyCtrl && pressed(ImGuiKey_Insert))) copySelection(buffer);
}

void CodeEditor::takeMouse(TextBuffer& buffer, const Layout& layout, Events& events) {
    const ImGuiIO& io = ImGui::GetIO();
    const ImVec2 mouse = io.MousePos;
    isDragging_ = isDragging_ && ImGui::IsMouseDown(ImGuiMouseButton_Left) && ImGui::IsMousePosValid();
    const bool isOver = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                        ImGui::IsMouseHoveringRect(layout.least, layout.most);
    if (!isOver && !isDragging_) return;
    if (io.MouseDelta.x != 0 || io.MouseDelta.y != 0) isMouseInUse_ = true;

    const size_t line = layout.lineAt(mouse.y, buffer);
    const ShownLine shown(buffer, line);
    const size_t character = shown.offsetAt(layout.columnAt(mouse.x));
    const size_t nearestGap = shown.offsetAt(layout.columnAt(mouse.x + layout.character.x / 2));
    const bool isInGutter = mouse.x < layout.least.x + layout.gutter - layout.character.x;
    if (!isInGutter) ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
    if (isDragging_) {
        if (!ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) return;
        placeCursor(buffer, nearestGap, true);
        if (!isOver) scroll_ = Scroll::JustIntoView;
    } else if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        const int clicks = ImGui::GetMouseClickedCount(ImGuiMouseButton_Left);
        if (isInGutter || clicks >= 3) {
            buffer.select(wholeLine(buffer, line));
        } else if (clicks == 2) {
            buffer.select(wordAt(buffer, character));
        } else {
            placeCursor(buffer, io.KeyCtrl ? character : nearestGap, io.KeyShift);
        }
        events.wasControlClicked = io.KeyCtrl && !isInGutter;
        isDragging_ = clicks == 1 && !io.KeyCtrl;
    } else if (ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
        if (character < buffer.selection().from() || character > buffer.selection().to())
            placeCursor(buffer, character);
        events.wasRightClicked = true;
        ImGui::SetWindowFocus();
    } else if (isMouseInUse_ && !isInGutter && character < buffer.lineEnd(line) && mouse.y < layout.at(line + 1, 0).y) {
        events.hovered = character;
    }
}

}  // namespace lupatch::gui
