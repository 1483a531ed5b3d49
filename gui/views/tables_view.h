#pragma once

#include "state/editor.h"
#include "state/table_grid.h"
#include "widgets/entry_bar.h"

namespace lupatch::gui {

/// The game's tables and its text, each as a spreadsheet.
class TablesView {
public:
    explicit TablesView(Editor& editor) : editor_(editor) {}

    void load(bool sameGame);
    void draw();
    /// Shows the cell with its value ready to be typed over.
    void edit(const Cell& cell);
    /// Takes what is being typed. Returns false if that is refused.
    bool finishTyping();

private:
    void drawTableList();
    void drawEntry();
    void takeKeys();
    void takeMovingKeys();
    void toggleFlag();
    /// One step of undo. Returns false, with the cause in view, if the edit is refused.
    bool commit(const std::function<Edits(size_t& skipped)>& makeEdits);

    Editor& editor_;
    TableGrid grid_;
    EntryBar entry_;
    /// What the entry held when it was opened on a cell's value.
    std::optional<std::string> untouchedText_;
    std::string refusal_;
    /// `claims_` points into its layers.
    WorkspacePointer workspace_;
    std::map<ScriptKey, ScriptClaims> claims_;
    /// The key that opens the entry must not also reach it.
    bool waitsAFrame_ = false;
};

}  // namespace lupatch::gui
