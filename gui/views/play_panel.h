#pragma once

#include "score/play_run.h"
#include "state/editor.h"
#include "widgets/plot.h"

namespace lupatch::gui {

/// A play, and what it scores as the values are typed.
class PlayPanel {
public:
    explicit PlayPanel(Editor& editor) : editor_(editor) {}

    /// Keeps the play where it is the same game.
    void load(const score::BearRules& rules, bool sameGame);
    void draw(const score::BearRules& rules);

private:
    void evaluate(const score::BearRules& rules);
    void drawOptions(const score::BearRules& rules);
    void drawAssumptions();
    void offerBalance();

    Editor& editor_;
    score::Play play_;
    score::PlayOptions options_;
    std::string bonus_;
    std::string notBonus_;
    bool changed_ = true;
    uint64_t revision_ = 0;

    Plot plot_;
    std::string total_;
    std::string outcome_;
    std::string problem_;
    /// Why the kept fit cannot be read, or empty.
    std::string fitProblem_;
    /// All that the total rests on.
    std::string assumed_;
    /// The first marks of the plot are gates, and the rest medals.
    size_t gateCount_ = 0;
};

}  // namespace lupatch::gui
