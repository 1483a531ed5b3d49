#pragma once

#include "views/play_panel.h"
#include "views/profile_panel.h"

namespace lupatch::gui {

/// The tabs below the tables and the scripts, which show what the edits do.
class LowerPane {
public:
    explicit LowerPane(Editor& editor) : editor_(editor), play_(editor), profile_(editor) {}

    /// Call it whenever the session's game is another object.
    void load(bool sameGame);
    /// How much it takes of the height that it shares with the view above.
    float heightWithin(float sharedHeight) const;
    void draw(float sharedHeight, float heightBelow);

private:
    void drawSplitter(float fullHeight);
    void drawTabs();

    Editor& editor_;
    std::optional<score::BearRules> rules_;
    PlayPanel play_;
    ProfilePanel profile_;
};

}  // namespace lupatch::gui
