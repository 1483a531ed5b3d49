#pragma once

#include "views/campaign_panel.h"
#include "views/play_panel.h"
#include "views/profile_panel.h"

namespace lupatch::gui {

/// The tabs below the tables and the scripts, which show what the edits do. Only the tab in view is worked out.
class LowerPane {
public:
    explicit LowerPane(Editor& editor)
        : editor_(editor), play_(editor, state_), campaign_(editor, state_), profile_(editor) {}

    /// For another game.
    void startOver();
    /// It opens by itself beside scoring values, and is folded elsewhere until the user unfolds it.
    void follow(bool isBesideScores);
    void showFindings();
    /// How much it takes of the height that it shares with the view above.
    float heightWithin(float sharedHeight) const;
    void draw(float sharedHeight, float heightBelow);

private:
    enum class Tab : uint8_t { Play, Campaign, Ladder, Profile, Findings };

    std::vector<std::pair<Tab, std::string>> tabs() const;
    void fold(bool folded);
    void drawSplitter(float fullHeight);
    void drawTabBar();
    void drawTab();

    Editor& editor_;
    PlayState state_;
    PlayPanel play_;
    CampaignPanel campaign_;
    ProfilePanel profile_;
    Tab tab_ = Tab::Play;
    bool isBesideScores_ = false;
    bool isFolded_ = true;
};

}  // namespace lupatch::gui
