// One script in the code editor, with its buttons, its diff and what became of the typed text.
#pragma once

#include "state/code_findings.h"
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
    void scrollToCursor() { code_.showSelection(); }
    void showRefusal(ScriptDocument& document);
    void startFind(const ScriptDocument& document);
    void draw(ScriptDocument& document, const std::function<void()>& editElsewhere);

private:
    void drawButtons(ScriptDocument& document, const std::function<void()>& editElsewhere);
    void drawCode(ScriptDocument& document, float height);
    void drawDiff(const ScriptDocument& document, float height);
    void drawOutcome(ScriptDocument& document, std::string_view words, ImVec4 colour);
    void drawFixButton(ScriptDocument& document);
    /// That of the cursor's line, or else the gravest. Null if there is none.
    const PlacedFinding* nearestFinding(const TextBuffer& buffer) const;
    void goToNextFinding(ScriptDocument& document);
    /// Null until the game's vocabulary has been read, which is done in the background.
    const checks::Completion* completion();
    void drawLinkTip(ScriptDocument& document, size_t offset);
    void drawContextMenu(ScriptDocument& document);
    void takeKeys(ScriptDocument& document, bool isInCode);
    void stepHistory(ScriptDocument& document, bool isRedo);
    void goTo(const std::string& cell, std::string_view otherwise);

    Editor& editor_;
    CodeEditor code_;
    FindBar find_;
    /// Found anew in each frame, since they point into the session.
    std::vector<PlacedFinding> findings_;
    bool showsDiff_ = false;
    std::vector<std::string> diffLines_;
    uint64_t diffRevision_ = 0;
    CodeLink menuLink_;
    CodeLink hoveredLink_;
    /// The offset, and the session's revision, that `hoveredLink_` was found for.
    std::pair<size_t, uint64_t> hoveredPlace_;

    std::weak_ptr<const Workspace> completedFor_;
    std::shared_ptr<const checks::Completion> completion_;
    /// Last, so that its thread ends first.
    Task readingVocabulary_{[] {}};
};

}  // namespace lupatch::gui
