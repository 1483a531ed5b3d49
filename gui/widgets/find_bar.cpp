#include "widgets/find_bar.h"

#include <fmt/format.h>

#include "base/text.h"
#include "state/text_commands.h"
#include "widgets/access_keys.h"
#include "widgets/controls.h"

namespace lupatch::gui {

void FindBar::startFinding(const TextBuffer& buffer) {
    const std::string_view selected = buffer.selectedText();
    if (!selected.empty() && selected.find_first_of("\r\n") == std::string_view::npos) words_ = selected;
    mode_ = Mode::Finding;
    wantsKeyboard_ = true;
    ++fieldGeneration_;
}

void FindBar::startGoingToLine() {
    lineNumber_.clear();
    mode_ = Mode::GoingToLine;
    wantsKeyboard_ = true;
    ++fieldGeneration_;
}

void FindBar::search(const TextBuffer& buffer) {
    if (searchedRevision_ == buffer.revision() && searchedWords_ == words_) return;
    matches_ = findInText(buffer.text(), words_, matchesCase_);
    searchedRevision_ = buffer.revision();
    searchedWords_ = words_;
}

void FindBar::selectMatchFrom(size_t offset, TextBuffer& buffer, CodeEditor& editor) {
    if (matches_.empty()) return;
    const auto next = std::ranges::lower_bound(matches_, offset);
    const size_t match = next == matches_.end() ? matches_.front() : *next;
    buffer.select({match, match + words_.size()});
    editor.showSelection();
}

void FindBar::step(TextBuffer& buffer, CodeEditor& editor, bool goesBack) {
    search(buffer);
    if (!goesBack || matches_.empty()) return selectMatchFrom(buffer.selection().to(), buffer, editor);
    const auto next = std::ranges::lower_bound(matches_, buffer.selection().from());
    selectMatchFrom(next == matches_.begin() ? matches_.back() : *std::prev(next), buffer, editor);
}

bool FindBar::drawField(const char* hint, std::string& typed, CodeEditor& editor) {
    if (wantsKeyboard_) ImGui::SetKeyboardFocusHere();
    wantsKeyboard_ = false;
    ImGui::SetNextItemWidth(em(14));
    ImGui::PushID(fieldGeneration_);
    const std::string before = typed;
    const bool entered = ImGui::InputTextWithHint(
        "##find", hint, &typed, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopID();
    if (ImGui::IsItemDeactivated() && pressed(ImGuiKey_Escape)) {
        // ImGui takes Escape to mean that the typing is undone, but F3 should go on finding these words.
        typed = before;
        close();
        editor.takeKeyboard();
    }
    return entered;
}

void FindBar::drawFinding(TextBuffer& buffer, CodeEditor& editor) {
    const std::string before = words_;
    if (drawField("Find in this script", words_, editor)) {
        step(buffer, editor, ImGui::GetIO().KeyShift);
        wantsKeyboard_ = true;
    }
    search(buffer);
    if (words_ != before) selectMatchFrom(buffer.selection().from(), buffer, editor);
    for (const bool goesBack : {true, false}) {
        ImGui::SameLine();
        if (button(goesBack ? "↑" : "↓", !matches_.empty())) step(buffer, editor, goesBack);
        tip(goesBack ? "The match before (Shift+F3)" : "The next match (Enter or F3)");
    }
    ImGui::SameLine();
    const auto current = std::ranges::lower_bound(matches_, buffer.selection().from());
    if (current != matches_.end() && *current == buffer.selection().from()) {
        faint(fmt::format("{} of {}", current - matches_.begin() + 1, matches_.size()));
    } else {
        text(words_.empty() ? "" : counted(matches_.size(), "match", "matches"),
             matches_.empty() ? palette().error : palette().faint);
    }
}

void FindBar::drawReplacing(TextBuffer& buffer, CodeEditor& editor) {
    ImGui::SetNextItemWidth(em(14));
    const bool entered = ImGui::InputTextWithHint("##replace", "Replace with (Tab)", &replacement_,
                                                  ImGuiInputTextFlags_EnterReturnsTrue);
    if (entered) ImGui::SetKeyboardFocusHere(-1);
    if (ImGui::IsItemDeactivated() && pressed(ImGuiKey_Escape)) {
        close();
        editor.takeKeyboard();
    }
    ImGui::SameLine();
    if (button("Replace", !matches_.empty()) || entered) {
        const TextSelection selection = buffer.selection();
        if (std::ranges::binary_search(matches_, selection.from()) &&
            selection.to() - selection.from() == words_.size())
            buffer.replace(selection.from(), selection.to(), replacement_);
        step(buffer, editor, false);
    }
    ImGui::SameLine();
    if (keyButton("Replace all (Alt+&E)", !matches_.empty()))
        replaceMatches(buffer, matches_, words_.size(), replacement_);
    ImGui::SameLine();
    if (ImGui::Checkbox("Match case", &matchesCase_)) forgetMatches();
    search(buffer);
}

void FindBar::drawGoingToLine(TextBuffer& buffer, CodeEditor& editor) {
    const bool entered = drawField("Go to the line with this number", lineNumber_, editor);
    const std::optional<Number> number =
        isAllDigits(trim(lineNumber_)) ? Number::parse(trim(lineNumber_)) : std::nullopt;
    if (entered && number) {
        const double line = std::clamp(number->asDouble(), 1.0, static_cast<double>(buffer.lineCount()));
        placeCursor(buffer, buffer.lineStart(static_cast<size_t>(line) - 1));
        editor.showSelection();
        editor.takeKeyboard();
        close();
    } else if (entered) {
        wantsKeyboard_ = true;
    }
    ImGui::SameLine();
    text(fmt::format("1 to {}", buffer.lineCount()), number || lineNumber_.empty() ? palette().faint : palette().error);
}

void FindBar::draw(TextBuffer& buffer, CodeEditor& editor, bool canReplace) {
    if (mode_ == Mode::Closed) return;
    if (mode_ == Mode::Finding) {
        drawFinding(buffer, editor);
    } else {
        drawGoingToLine(buffer, editor);
    }
    ImGui::SameLine();
    if (button("Close##find")) {
        close();
        editor.takeKeyboard();
    }
    if (mode_ == Mode::Finding && canReplace) drawReplacing(buffer, editor);
}

void FindBar::addMatchesTo(CodeEditor::Options& options) const {
    if (mode_ != Mode::Finding) return;
    options.matches = matches_;
    options.matchSize = searchedWords_.size();
}

}  // namespace lupatch::gui
