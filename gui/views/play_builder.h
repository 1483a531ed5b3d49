#pragma once

#include "state/editor.h"
#include "state/play_state.h"
#include "widgets/drop_list.h"

namespace lupatch::gui {

/// The lines of the play, and the ways to change them.
class PlayBuilder {
public:
    PlayBuilder(Editor& editor, PlayState& state) : editor_(editor), state_(state) {}

    /// On one line.
    void drawButtons();
    /// `totals` has the model's total after each line, as far as the play could be scored.
    void drawLines(const std::vector<double>& totals);

private:
    std::vector<DropList::Item> linesToAdd() const;
    void add(const std::string& line, double total);
    void drawFileButtons();
    /// Returns the play as it is to be, if the user has moved or removed this line.
    std::optional<score::Play> drawLine(size_t row, std::optional<double> total);

    Editor& editor_;
    PlayState& state_;
    DropList additions_;
    ListCursor cursor_;
    /// What a new `seen` line starts with.
    double lastTotal_ = 0;
};

}  // namespace lupatch::gui
