// What the model of the score assumes: setting that by hand, and fitting it to totals that the real game showed.
#pragma once

#include "state/editor.h"
#include "state/play_state.h"

namespace lupatch::gui {

/// A button, and the fields that it drops down. The scores follow them as they are typed.
class AssumptionsMenu {
public:
    AssumptionsMenu(Editor& editor, PlayState& state) : editor_(editor), state_(state) {}

    /// `assumed` is all that the total rests on, in sentences.
    void draw(const std::string& assumed);

private:
    void drawFields();

    Editor& editor_;
    PlayState& state_;
    std::string bonus_;
    std::string notBonus_;
    std::string containers_;
};

/// Fits the gain and decay to the play's `seen` lines in the background, and shows the result.
void openFit(Editor& editor, PlayState& state);

}  // namespace lupatch::gui
