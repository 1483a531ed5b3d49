#pragma once

#include "state/editor.h"
#include "store/history.h"

namespace lupatch::gui {

/// Past ships, with undo, redo and restore.
class HistoryPanel {
public:
    explicit HistoryPanel(Editor& editor) : editor_(editor) {}

    void load();
    void draw();

private:
    Editor& editor_;
    /// Newest first.
    std::vector<ShipRecord> ships_;
    bool hasOriginals_ = false;
    bool canRedo_ = false;
    std::string problem_;
};

}  // namespace lupatch::gui
