#pragma once

#include "state/editor.h"
#include "widgets/code_view.h"

namespace lupatch::gui {

/// Browses and searches the scripts, and hands one to the user's own editor.
class ScriptsView {
public:
    explicit ScriptsView(Editor& editor) : editor_(editor) {}

    void load(bool sameGame);
    /// Chooses the script that holds the value.
    void follow(const Value& value);
    /// Shows that script, with the literal selected or at the line.
    void show(const ToCode& place);
    /// Takes typed code as a pending change now. Returns false, with the error in view, if it is refused.
    bool finishTyping();
    /// Whether there is typed text that is not pending yet, or that does not compile.
    bool hasUntakenText() const;
    /// Puts the keyboard in the field that searches the shown script.
    void startFind();
    void draw();
    void editElsewhere();
    /// Takes each file that the other editor has saved as a pending change. Returns whether there was one.
    bool takeSavedFiles();

private:
    /// A script that is out with the other editor.
    struct OutsideEdit {
        std::vector<ScriptKey> copies;
        fs::path file;
        std::optional<FileStamp> stamp;
        /// What the file held when it was last written or taken. Values that it has not changed since are left alone.
        Bytes lastText;
    };

    std::string currentText() const;
    void choose(size_t version);
    void search();
    void drawList();
    void drawScript();
    void take(size_t edit, bool force);
    bool hasPendingCode(const ScriptVersion& version) const;

    Editor& editor_;
    std::vector<ScriptVersion> versions_;
    size_t chosen_ = 0;
    uint64_t shownRevision_ = 0;
    std::optional<size_t> line_;
    CodeView view_;
    std::string search_;
    std::optional<std::vector<ScriptMatch>> matches_;
    std::vector<OutsideEdit> outsideEdits_;
};

}  // namespace lupatch::gui
