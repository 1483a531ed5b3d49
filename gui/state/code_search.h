// Searches the scripts' text in the background while the user types.
#pragma once

#include "game/script_text.h"
#include "state/destination.h"
#include "state/task.h"

namespace lupatch::gui {

class CodeSearch {
public:
    struct Line {
        ToCode place;
        std::string script;
        std::string text;
    };

    /// Call it in each frame with what is wanted now. Fewer than three letters find nothing.
    void follow(const GamePointer& game, std::string_view words);
    bool isRunning() const { return task_.isRunning(); }
    const std::vector<const Line*>& lines() const { return shown_; }
    /// Why the scripts could not be searched. Empty if they could.
    const std::string& problem() const { return problem_; }

private:
    void start(const GamePointer& game, const std::string& words);

    /// The last search that was started. What it finds includes all that a longer search would.
    GamePointer game_;
    std::string searched_;
    std::vector<Line> found_;
    std::optional<std::string> shownFor_;
    std::vector<const Line*> shown_;
    std::string problem_;
    /// Last, so that its thread ends first.
    Task task_{[] {}};
};

}  // namespace lupatch::gui
