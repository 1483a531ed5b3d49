#pragma once

#include "score/campaign.h"
#include "views/level_controls.h"

namespace lupatch::gui {

/// Every level's gates and medals, and the step at which the play reaches each: the original against the edits.
class CampaignPanel {
public:
    CampaignPanel(Editor& editor, PlayState& state) : editor_(editor), state_(state), level_(editor, state) {}

    void draw();

private:
    void evaluate();
    /// The levels come first, and then the sets of medals that belong to no known level.
    const score::CampaignLevel& levelAt(size_t row) const;
    size_t rowCount() const { return campaign_.levels.size() + campaign_.otherMedals.size(); }
    size_t chosenRow() const;
    void drawSummary() const;
    void drawLevels();
    void drawLevel(size_t row);
    void drawChosenLevel();

    Editor& editor_;
    PlayState& state_;
    LevelControls level_;
    score::Campaign campaign_;
    std::string problem_;
    /// The revisions that the campaign was scored for.
    uint64_t edits_ = 0;
    uint64_t play_ = 0;
    ListCursor cursor_;
};

}  // namespace lupatch::gui
