#include "state/settings.h"

#include "platform/document.h"
#include "platform/whole_file.h"

namespace lupatch::gui {
namespace {

constexpr DocumentType kSettingsType{"lupatch-settings", 1};
constexpr size_t kRecentGames = 8;

fs::path settingsFile() {
    return configFolder() ? *configFolder() / "settings.json" : fs::path();
}

}  // namespace

Settings Settings::load() {
    if (!pathExists(settingsFile())) return {};
    const std::string text = readTextFile(settingsFile());
    return within(pathText(settingsFile()), [&] {
        return readDocument(kSettingsType, text, [](const Json& json) {
            Settings settings;
            settings.darkTheme = json.value("dark_theme", settings.darkTheme);
            settings.zoomPercent = std::clamp(json.value("zoom_percent", settings.zoomPercent), 50, 300);
            settings.width = std::clamp(json.value("width", settings.width), 800, 10000);
            settings.height = std::clamp(json.value("height", settings.height), 500, 10000);
            settings.lowerPanePercent = std::clamp(json.value("lower_pane_percent", settings.lowerPanePercent), 10, 80);
            settings.lowerPaneFolded = json.value("lower_pane_folded", settings.lowerPaneFolded);
            for (const Json& path : json.value("recent_games", Json::array()))
                settings.recentGames.push_back(unescapeName(path.get<std::string>()));
            for (const Json& project : json.value("projects", Json::array())) {
                settings.projects[unescapeName(project.at("game").get<std::string>())] = {
                    unescapeName(project.at("folder").get<std::string>()), project.at("applied_as")};
            }
            return settings;
        });
    });
}

void Settings::save() const {
    if (settingsFile().empty()) return;
    Json recent = Json::array();
    for (const std::string& path : recentGames) recent.push_back(escapeName(path));
    Json open = Json::array();
    for (const auto& [game, project] : projects)
        open.push_back(
            {{"game", escapeName(game)}, {"folder", escapeName(project.folder)}, {"applied_as", project.appliedAs}});
    writeFile(settingsFile(), asBytes(writeDocument(kSettingsType, {{"dark_theme", darkTheme},
                                                                    {"zoom_percent", zoomPercent},
                                                                    {"width", width},
                                                                    {"height", height},
                                                                    {"lower_pane_percent", lowerPanePercent},
                                                                    {"lower_pane_folded", lowerPaneFolded},
                                                                    {"recent_games", recent},
                                                                    {"projects", open}})));
}

void Settings::rememberGame(const std::string& path) {
    std::erase(recentGames, path);
    recentGames.insert(recentGames.begin(), path);
    recentGames.resize(std::min(recentGames.size(), kRecentGames));
}

}  // namespace lupatch::gui
