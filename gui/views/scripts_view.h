#pragma once

#include <list>

#include "state/outside_editor.h"
#include "views/script_list.h"
#include "views/script_pane.h"
#include "views/script_search.h"

namespace lupatch::gui {

/// The list of scripts beside the code editor. It decides when typed text is taken as a pending change.
class ScriptsView {
public:
    explicit ScriptsView(Editor& editor) : editor_(editor), pane_(editor), outside_(editor) {}

    /// For another game, all that is open is forgotten.
    void load(bool sameGame);
    /// Shows that script, with the literal selected or at the line.
    void show(const ToCode& place, bool takesKeyboard = true);
    /// Takes typed code as a pending change now. Returns false, with the error in view, if it is refused.
    bool finishTyping();
    /// Whether there is typed text that is not pending yet, or that does not compile.
    bool hasUntakenText() const;
    UnfinishedTexts unfinishedTexts() const;
    void dropUntakenTexts();
    /// These put the keyboard in the field that searches the shown script, and in the one for all scripts.
    void startFind();
    void startSearch();
    void draw();
    void editElsewhere();
    /// Takes each file that the other editor has saved as a pending change. Returns whether there was one.
    bool takeSavedFiles();

private:
    /// Null only if the game has no scripts.
    ScriptDocument* shownDocument();
    void choose(size_t version);
    void switchTo(ScriptDocument& document);
    void closeVanishedScripts();
    void takeAfterPause(ScriptDocument& document);
    void drawList();
    void drawOutline();
    void drawSide();

    Editor& editor_;
    ScriptList list_;
    ScriptSearch search_;
    bool showsSearch_ = false;
    ScriptPane pane_;
    OutsideEditor outside_;
    /// Every script that has been looked at, so that each keeps its cursor and any text that was refused.
    std::list<ScriptDocument> documents_;
    ScriptDocument* shown_ = nullptr;
    /// When the shown text last changed, by ImGui's clock, and the revision that it got then.
    double typedAt_ = 0;
    uint64_t typedRevision_ = 0;
};

}  // namespace lupatch::gui
