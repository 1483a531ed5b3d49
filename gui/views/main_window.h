// Lays the views out. It needs only an ImGui context, so it also runs without a screen.
#pragma once

#include "views/history_panel.h"
#include "views/mods_panel.h"
#include "views/play_panel.h"
#include "views/profile_panel.h"

namespace lupatch::gui {

class MainWindow {
public:
    explicit MainWindow(Editor& editor)
        : editor_(editor), play_(editor), profile_(editor), history_(editor), mods_(editor) {}

    void draw();
    void takeDropped(const std::vector<std::string>& paths);

private:
    void followGame();
    void drawToolbar();
    void drawValues();
    void takeListKeys();
    void drawSplitter(float fullHeight);
    void drawLowerPane();
    void drawStatus();

    Editor& editor_;
    /// The game that the panels were loaded from.
    GamePointer game_;
    std::optional<score::BearRules> rules_;
    PlayPanel play_;
    ProfilePanel profile_;
    HistoryPanel history_;
    ModsPanel mods_;
    bool wantsSearch_ = false;
    int searchGeneration_ = 0;
};

}  // namespace lupatch::gui
