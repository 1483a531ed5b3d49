// Lays the code editor out and draws it. Its keys and its mouse are in code_editor_input.cpp.
#include "widgets/code_editor.h"

#include <fmt/format.h>
#include <imgui_internal.h>

#include <cmath>

#include "state/shown_line.h"
#include "widgets/controls.h"

namespace lupatch::gui {
namespace {

/// How many columns stay in view beside the cursor.
constexpr size_t kMarginColumns = 4;

ImU32 seeThrough(ImVec4 colour, float opacity) {
    colour.w = opacity;
    return ImGui::GetColorU32(colour);
}

bool isInMatch(const CodeEditor::Options& options, size_t offset) {
    const auto next = std::ranges::upper_bound(options.matches, offset);
    return next != options.matches.begin() && offset < *std::prev(next) + options.matchSize;
}

}  // namespace

ImVec4 tokenColour(lua::Token::Type type) {
    switch (type) {
        case lua::Token::Type::Comment: return palette().faint;
        case lua::Token::Type::Keyword: return palette().mark;
        case lua::Token::Type::Number: return palette().accent;
        case lua::Token::Type::String: return palette().shipped;
        default: return plainColour();
    }
}

ImVec2 CodeEditor::Layout::at(size_t line, size_t column) const {
    return {origin.x + static_cast<float>(column) * character.x, origin.y + static_cast<float>(line) * character.y};
}

size_t CodeEditor::Layout::lineAt(float y, const TextBuffer& buffer) const {
    return std::min(static_cast<size_t>(std::max(0.0F, (y - origin.y) / character.y)), buffer.lineCount() - 1);
}

size_t CodeEditor::Layout::columnAt(float x) const {
    return static_cast<size_t>(std::max(0.0F, (x - origin.x) / character.x));
}

void CodeEditor::startOver() {
    colours_ = {};
    hints_.close();
    widestColumns_ = 0;
    cursorAfterLineMove_.reset();
    isDragging_ = false;
    showSelection();
}

void CodeEditor::scrollToSelection(const TextBuffer& buffer, const Layout& layout) {
    const TextSelection selection = buffer.selection();
    const size_t line = buffer.lineAt(selection.cursor);
    const float top = static_cast<float>(line) * layout.character.y;
    const float room = layout.most.y - layout.least.y - 2 * layout.character.y;
    float y = std::min(top, std::max(ImGui::GetScrollY(), top - room));
    if (scroll_ == Scroll::ToMiddle && y != ImGui::GetScrollY()) y = top - room / 2;
    ImGui::SetScrollY(std::max(0.0F, y));

    const ShownLine shown(buffer, line);
    const size_t column = shown.columnAt(selection.cursor);
    const bool showsBothEnds = scroll_ == Scroll::ToMiddle && buffer.lineAt(selection.anchor) == line;
    const size_t leftColumn = showsBothEnds ? shown.columnAt(selection.from()) : column;
    const float left = (static_cast<float>(leftColumn) - kMarginColumns) * layout.character.x;
    const float right = static_cast<float>(column + kMarginColumns) * layout.character.x;
    const float width = layout.most.x - layout.least.x - layout.gutter;
    const float start = scroll_ == Scroll::ToMiddle ? 0 : ImGui::GetScrollX();
    ImGui::SetScrollX(std::max(0.0F, std::min(left, std::max(start, right - width))));
    widestColumns_ = std::max(widestColumns_, column);
    scroll_ = Scroll::Stay;
}

void CodeEditor::drawGutter(const TextBuffer& buffer, const Options& options, const Layout& layout, size_t line) const {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float top = layout.at(line, 0).y;
    const float bottom = top + layout.character.y;
    const float edge = layout.least.x + layout.gutter;
    ImVec4 colour = palette().faint;
    if (line == options.errorLine) {
        colour = palette().error;
        canvas.AddRectFilled({layout.least.x, top}, {layout.most.x, bottom}, seeThrough(colour, 0.2F));
    } else if (line == buffer.lineAt(buffer.selection().cursor)) {
        colour = plainColour();
        canvas.AddRectFilled({layout.least.x, top}, {layout.most.x, bottom}, seeThrough(colour, 0.06F));
    }
    const std::string number = std::to_string(line + 1);
    canvas.AddText({edge - static_cast<float>(number.size() + 2) * layout.character.x, top + em(0.1F)},
                   ImGui::GetColorU32(colour), number.c_str());
    if (buffer.isMarked(line)) {
        const float bar = edge - layout.character.x;
        canvas.AddRectFilled({bar - em(0.2F), top}, {bar, bottom}, ImGui::GetColorU32(palette().pending));
    }
}

void CodeEditor::drawCharacters(const TextBuffer& buffer, const Options& options, const Layout& layout, size_t line) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const std::string& text = buffer.text();
    const TextSelection selection = buffer.selection();
    const size_t start = buffer.lineStart(line);
    const size_t end = buffer.lineEnd(line);
    const size_t firstColumn = layout.columnAt(layout.least.x);
    const size_t lastColumn = layout.columnAt(layout.most.x);
    const auto isSelected = [&](size_t offset) { return offset >= selection.from() && offset < selection.to(); };
    const auto drawGround = [&](size_t offset, size_t from, size_t to) {
        if (isSelected(offset)) {
            canvas.AddRectFilled(layout.at(line, from), layout.at(line + 1, to), ImGui::GetColorU32(ImGuiCol_Header));
        } else if (isInMatch(options, offset)) {
            canvas.AddRectFilled(layout.at(line, from), layout.at(line + 1, to), seeThrough(palette().pending, 0.28F));
        }
    };
    const ShownLine shown(buffer, line);
    size_t offset = start;
    size_t column = 0;
    for (const ColouredRun& run : colours_.runsOf(buffer, line)) {
        const ImU32 colour = ImGui::GetColorU32(tokenColour(run.type));
        for (size_t next = offset; offset < start + run.end && column <= lastColumn; offset = next) {
            const size_t own = column;
            shown.advance(next, column);
            if (column <= firstColumn) continue;
            drawGround(offset, own, column);
            if (const ShownLine::Fold* fold = shown.foldAt(offset)) {
                canvas.AddRectFilled(layout.at(line, own), layout.at(line + 1, column),
                                     seeThrough(palette().accent, 0.13F));
                canvas.AddText({layout.at(line, own).x, layout.at(line, own).y + em(0.1F)},
                               ImGui::GetColorU32(palette().accent), fold->label.c_str());
                continue;
            }
            unsigned code = static_cast<uint8_t>(text[offset]);
            if (code >= 0x80) ImTextCharFromUtf8(&code, &text[offset], text.data() + end);
            // A control character would be invisible, so it is shown as a box.
            if (code != '\t' && (code < 0x20 || (code >= 0x7F && code < 0xA0))) code = U'□';
            if (code == '\t') continue;
            // The tokens' colours are hard to read on the selection's.
            const ImU32 ink = isSelected(offset) ? ImGui::GetColorU32(ImGuiCol_Text) : colour;
            const ImVec2 corner = layout.at(line, own);
            ImGui::GetFont()->RenderChar(&canvas, ImGui::GetFontSize(), {corner.x, corner.y + em(0.1F)}, ink,
                                         static_cast<ImWchar>(code));
        }
    }
    if (offset == end) drawGround(end, column, column + 1);
    // The blanks that pad a script to its size are not worth scrolling to.
    const size_t lastShown = buffer.line(line).substr(offset - start).find_last_not_of(' ');
    if (offset == end || lastShown != std::string_view::npos)
        widestColumns_ = std::max(widestColumns_, column + (offset == end ? 0 : lastShown + 1));
}

void CodeEditor::drawUnderlines(const TextBuffer& buffer, const Options& options, const Layout& layout) const {
    const float step = std::round(em(0.2F));
    for (const Underline& underline : options.underlines) {
        const size_t line = buffer.lineAt(underline.from);
        const ShownLine shown(buffer, line);
        const ImVec2 from = layout.at(line + 1, shown.columnAt(underline.from));
        if (from.y < layout.least.y || from.y > layout.most.y + layout.character.y) continue;
        const float right = std::min(layout.at(line, shown.columnAt(underline.to)).x, layout.most.x);
        const float left = std::max(from.x, layout.least.x);
        ImDrawList& canvas = *ImGui::GetWindowDrawList();
        for (int i = 0; left + static_cast<float>(i - 1) * step < right; ++i)
            canvas.PathLineTo({left + static_cast<float>(i) * step, from.y - (i % 2 == 0 ? 0 : step)});
        canvas.PathStroke(ImGui::GetColorU32(underline.colour), 0, em(0.09F));
    }
}

void CodeEditor::drawLines(const TextBuffer& buffer, const Options& options, const Layout& layout, bool showsCursor) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const size_t first = layout.lineAt(layout.least.y, buffer);
    const size_t last = layout.lineAt(layout.most.y, buffer);
    for (size_t line = first; line <= last; ++line) drawGutter(buffer, options, layout, line);
    canvas.PushClipRect({layout.least.x + layout.gutter - em(0.2F), layout.least.y}, layout.most, true);
    for (size_t line = first; line <= last; ++line) drawCharacters(buffer, options, layout, line);
    drawUnderlines(buffer, options, layout);
    if (showsCursor) {
        const size_t cursor = buffer.selection().cursor;
        const ImVec2 top = layout.at(buffer.lineAt(cursor), ShownLine(buffer, buffer.lineAt(cursor)).columnAt(cursor));
        canvas.AddRectFilled({top.x - 1, top.y}, {top.x + std::round(em(0.07F)), top.y + layout.character.y},
                             ImGui::GetColorU32(ImGuiCol_Text));
        hints_.draw(top, layout.character.y, layout.least, layout.most);
    }
    canvas.PopClipRect();
}

CodeEditor::Events CodeEditor::draw(TextBuffer& buffer, const Options& options, float height) {
    Events events;
    ImGui::PushFont(codeFont());
    Layout layout;
    layout.character = {codeLetterWidth(), std::round(em(1.25F))};
    layout.gutter = layout.character.x * static_cast<float>(fmt::formatted_size("{:3}", buffer.lineCount()) + 3);
    ImGui::SetNextWindowContentSize(
        {layout.gutter + layout.character.x * static_cast<float>(widestColumns_ + kMarginColumns),
         layout.character.y * static_cast<float>(buffer.lineCount() + 1)});
    ImGui::PushStyleColor(ImGuiCol_ChildBg, ImGui::GetStyleColorVec4(ImGuiCol_FrameBg));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, em(0.2F)});
    const bool isVisible =
        ImGui::BeginChild("editor", {0, height}, true, ImGuiWindowFlags_HorizontalScrollbar | ImGuiWindowFlags_NoNav);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    if (isVisible) {
        ImGuiContext& context = *ImGui::GetCurrentContext();
        layout.least = context.CurrentWindow->InnerRect.Min;
        layout.most = context.CurrentWindow->InnerRect.Max;
        layout.origin = {ImGui::GetCursorScreenPos().x + layout.gutter, ImGui::GetCursorScreenPos().y};
        const bool isEnabled = (context.CurrentItemFlags & ImGuiItemFlags_Disabled) == 0;
        const bool wentToHints = isEnabled && ImGui::IsWindowFocused() && hints_.takeInput(buffer);
        if (isEnabled && !wentToHints) takeMouse(buffer, layout, events);
        events.hasKeyboard = isEnabled && ImGui::IsWindowFocused();
        if (events.hasKeyboard && !wentToHints) takeKeys(buffer, options, layout);
        if (events.hasKeyboard && options.completion) hints_.follow(buffer, *options.completion, *options.ownNames);
        // This comes after the keys, so that the one which sent the user here is not typed as well.
        if (wantsKeyboard_ && isEnabled && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
            ImGui::SetWindowFocus();
            wantsKeyboard_ = false;
        }
        if (ImGui::IsWindowFocused()) context.WantTextInputNextFrame = 1;
        if (scroll_ != Scroll::Stay) scrollToSelection(buffer, layout);
        colours_.forgetFrom(buffer.takeFirstChangedLine());
        drawLines(buffer, options, layout, events.hasKeyboard);
    }
    ImGui::EndChild();
    ImGui::PopFont();
    return events;
}

}  // namespace lupatch::gui
