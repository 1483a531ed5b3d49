#pragma once

#include "play/launch.h"
#include "state/editor.h"

namespace lupatch::gui {

/// Starts the game, and shows the errors that its scripts raise while it runs.
class Launcher {
public:
    explicit Launcher(Editor& editor) : editor_(editor) {}

    /// Opens Ship, where a second button also starts the game.
    void ship();
    /// Ships first if anything is pending.
    void shipAndPlay(const LaunchChoice& choice = {});
    /// The same with the program that the user picks, which is then remembered.
    void chooseEmulator();
    /// Reads the running game's log. Returns whether there is something new to draw.
    bool watch();

private:
    void play(const LaunchChoice& choice = {});

    Editor& editor_;
    std::optional<RunningGame> running_;
    std::string title_;
    /// The game that was started, which may no longer be the one that is open.
    fs::path startedGame_;
    /// The dialog that shows them owns them, so they are gone once it is closed.
    std::weak_ptr<std::vector<ScriptError>> shownErrors_;
};

}  // namespace lupatch::gui
