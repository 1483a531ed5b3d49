#pragma once

#include "state/editor.h"
#include "store/history.h"
#include "widgets/change_list.h"

namespace lupatch::gui {

/// Past ships, each with all that it changed, and undo, redo and restore.
class HistoryPanel {
public:
    explicit HistoryPanel(Editor& editor) : editor_(editor) {}

    /// The history is read when it is next drawn.
    void load() { workspace_.reset(); }
    void draw();

private:
    struct Entry {
        ShipRecord ship;
        bool isUndone = false;
    };

    void read();
    void drawButtons();
    void drawList();
    void drawChosen();

    Editor& editor_;
    /// What the history was read from.
    WorkspacePointer workspace_;
    std::string problem_;
    /// Newest first.
    std::vector<Entry> entries_;
    /// Where the versions of files that other programs made are kept, in words.
    std::vector<std::string> kept_;
    ListCursor cursor_;
    bool keysGoToChanges_ = false;
    /// The entry that `changes_` and `files_` are about.
    std::optional<size_t> described_;
    ChangeList changes_;
    std::vector<std::string> files_;
};

}  // namespace lupatch::gui
