// Lays the views out. It needs only an ImGui context, so it also runs without a screen.
#pragma once

#include "views/history_panel.h"
#include "views/launcher.h"
#include "views/lower_pane.h"
#include "views/mods_panel.h"
#include "views/project_view.h"
#include "views/scripts_view.h"
#include "views/tables_view.h"
#include "views/textures_view.h"

namespace lupatch::gui {

class MainWindow {
public:
    enum class View : uint8_t { Tables, Scripts, Mods, History, Textures, Project };

    explicit MainWindow(Editor& editor);
    ~MainWindow() { editor_.typing = {}; }
    MainWindow(const MainWindow&) = delete;
    MainWindow& operator=(const MainWindow&) = delete;

    void draw();
    /// Looks at files that other programs may have changed. Returns whether there is something new to draw.
    bool checkDisk();
    void takeDropped(const std::vector<std::string>& paths);

    // The rest is for the menu.
    View view() const { return view_; }
    void show(View view);
    bool hasBeenBusyForLong() const;
    Launcher& launcher() { return launcher_; }
    TablesView& tables() { return tables_; }
    ScriptsView& scripts() { return scripts_; }
    TexturesView& textures() { return textures_; }
    /// In the script or the textures if they are in front, and otherwise in everything.
    void find();
    /// From a cell to its place in the script, and from a script back to the tables.
    void switchToOrFromCode();
    void goToText();
    void editScriptElsewhere();

private:
    void followGame();
    void goToDestination();
    void drawView();
    void drawSearchBox();
    void drawShipButtons();
    void drawToolbar();
    void drawStatus();
    void drawGame(float statusHeight);

    Editor& editor_;
    /// The game that the views were loaded from.
    GamePointer game_;
    TablesView tables_;
    ScriptsView scripts_;
    ModsPanel mods_;
    HistoryPanel history_;
    TexturesView textures_{editor_};
    ProjectView project_{editor_};
    LowerPane lower_;
    Launcher launcher_{editor_};
    View view_ = View::Tables;

    std::string search_;
    /// When the task that is running began, by ImGui's clock.
    double busySince_ = 0;
    bool focusesSearch_ = false;
    int searchGeneration_ = 0;
};

}  // namespace lupatch::gui
