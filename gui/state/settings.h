#pragma once

#include <map>
#include <string>
#include <vector>

namespace lupatch::gui {

/// The mod that is being made of a game.
struct Project {
    /// That of its source.
    std::string folder;
    /// Its name when it was last applied, by which it is found after its author has renamed it.
    std::string appliedAs;
};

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
    /// By the paths of their games.
    std::map<std::string, Project> projects;

    static Settings load();
    void save() const;
    void rememberGame(const std::string& path);
};

}  // namespace lupatch::gui
