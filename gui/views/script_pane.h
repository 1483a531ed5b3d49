// One script in the code editor, with its buttons, its diff and what became of the typed text.
#pragma once

#include "state/code_links.h"
#include "state/editor.h"
#include "widgets/find_bar.h"

namespace lupatch::gui {

class ScriptPane {
public:
    explicit ScriptPane(Editor& editor) : editor_(editor) {}

    /// Call this before another document is drawn.
    void startOver();
    void focus() { code_.takeKeyboard(); }
    /// Leaves the diff, scrolls to the selection and takes the keyboard.
    void showCursor();
    void showRefusal(ScriptDocument& document);
    void startFind(const ScriptDocument& document);
    void draw(ScriptDocument& document, const std::function<void()>& editElsewhere);

private:
    void drawButtons(ScriptDocument& document, const std::function<void()>& editElsewhere);
    void drawCode(ScriptDocument& document, float height);
    void drawDiff(const ScriptDocument& document, float height);
    void drawOutcome(ScriptDocument& document, std::string_view words, ImVec4 colour);
    void drawLinkTip(ScriptDocument& document, size_t offset);
    void drawContextMenu(ScriptDocument& document);
    void takeKeys(ScriptDocument& document, bool isInCode);
    void stepHistory(ScriptDocument& document, bool isRedo);
    void goTo(const std::string& cell, std::string_view otherwise);

    Editor& editor_;
    CodeEditor code_;
    FindBar find_;
    bool showsDiff_ = false;
    std::vector<std::string> diffLines_;
    uint64_t diffRevision_ = 0;
    CodeLink menuLink_;
    CodeLink hoveredLink_;
    /// The offset, and the session's revision, that `hoveredLink_` was found for.
    std::pair<size_t, uint64_t> hoveredPlace_;
};

}  // namespace lupatch::gui
