// The controls that the Play and Campaign tabs share: which level and medals count, and Balance.
#pragma once

#include "state/editor.h"
#include "state/play_state.h"
#include "widgets/drop_list.h"

namespace lupatch::gui {

class LevelControls {
public:
    LevelControls(Editor& editor, PlayState& state) : editor_(editor), state_(state) {}

    /// On one line.
    void draw();

private:
    void drawLevel();
    void drawMedals();
    void offerBalance(const score::PlayOptions& options, const std::string& title);

    Editor& editor_;
    PlayState& state_;
    DropList levels_;
    DropList medals_;
};

}  // namespace lupatch::gui
