#pragma once

#include <string>
#include <vector>

namespace lupatch::gui {

/// Kept as settings.json in the user's configuration folder.
struct Settings {
    bool darkTheme = true;
    int zoomPercent = 100;
    /// At a scale of 1.
    int width = 1280;
    int height = 720;
    int lowerPanePercent = 42;
    bool lowerPaneFolded = false;
    /// Newest first.
    std::vector<std::string> recentGames;

    static Settings load();
    void save() const;
    void rememberGame(const std::string& path);
};

}  // namespace lupatch::gui
