#pragma once

#include "views/assumptions.h"
#include "views/level_controls.h"
#include "views/play_builder.h"
#include "widgets/plot.h"

namespace lupatch::gui {

/// A play, and what it scores in one level as the values are typed.
class PlayPanel {
public:
    PlayPanel(Editor& editor, PlayState& state)
        : editor_(editor), state_(state), builder_(editor, state), level_(editor, state), assumptions_(editor, state) {}

    void draw();

private:
    /// All that the results depend on.
    struct Inputs {
        uint64_t edits = 0;
        uint64_t play = 0;
        std::string level;
        std::string medals;

        bool operator==(const Inputs&) const = default;
    };

    void evaluate();
    void describe(const score::PlayRun& run);
    void drawButtons();
    void drawPlot();
    void drawResult() const;

    Editor& editor_;
    PlayState& state_;
    PlayBuilder builder_;
    LevelControls level_;
    AssumptionsMenu assumptions_;
    Inputs evaluated_;

    Plot plot_;
    /// The first marks of the plot are gates, and the rest medals.
    size_t gateCount_ = 0;
    /// After each line of the play.
    std::vector<double> totals_;
    bool hasSeen_ = false;
    std::string total_;
    std::string outcome_;
    std::string problem_;
    /// All that the total rests on.
    std::string assumed_;
};

}  // namespace lupatch::gui
