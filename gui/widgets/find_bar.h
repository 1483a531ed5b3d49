// Finds and replaces words in the code editor's text, and goes to a line by its number.
#pragma once

#include "widgets/code_editor.h"

namespace lupatch::gui {

class FindBar {
public:
    /// A selection within one line becomes the words to find.
    void startFinding(const TextBuffer& buffer);
    void startGoingToLine();
    void close() { mode_ = Mode::Closed; }
    /// Call this before another buffer is searched.
    void forgetMatches() { searchedRevision_ = 0; }
    /// Selects the next match or the one before, and goes round at the ends of the text.
    void step(TextBuffer& buffer, CodeEditor& editor, bool goesBack);

    /// Draws nothing while it is closed.
    void draw(TextBuffer& buffer, CodeEditor& editor, bool canReplace);
    void addMatchesTo(CodeEditor::Options& options) const;

private:
    enum class Mode : uint8_t { Closed, Finding, GoingToLine };

    void search(const TextBuffer& buffer);
    void selectMatchFrom(size_t offset, TextBuffer& buffer, CodeEditor& editor);
    /// Returns whether Enter was pressed in it.
    bool drawField(const char* hint, std::string& typed, CodeEditor& editor);
    void drawFinding(TextBuffer& buffer, CodeEditor& editor);
    void drawReplacing(TextBuffer& buffer, CodeEditor& editor);
    void drawGoingToLine(TextBuffer& buffer, CodeEditor& editor);

    Mode mode_ = Mode::Closed;
    std::string words_;
    std::string replacement_;
    bool matchesCase_ = false;
    std::string lineNumber_;
    bool wantsKeyboard_ = false;
    /// A new field selects its text, even where the old one had the keyboard.
    int fieldGeneration_ = 0;
    std::vector<size_t> matches_;
    std::string searchedWords_;
    uint64_t searchedRevision_ = 0;
};

}  // namespace lupatch::gui
