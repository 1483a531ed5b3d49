// Lays the views out. It needs only an ImGui context, so it also runs without a screen.
#pragma once

#include "views/history_panel.h"
#include "views/lower_pane.h"
#include "views/menu.h"
#include "views/mods_panel.h"
#include "views/scripts_view.h"
#include "views/tables_view.h"
#include "views/value_source.h"

namespace lupatch::gui {

class MainWindow {
public:
    explicit MainWindow(Editor& editor);
    ~MainWindow() { editor_.finishTypingInViews = {}; }
    MainWindow(const MainWindow&) = delete;
    MainWindow& operator=(const MainWindow&) = delete;

    void draw();
    /// Looks at files that other programs may have changed. Returns whether there is something new to draw.
    bool checkDisk();
    void takeDropped(const std::vector<std::string>& paths);

private:
    enum class View : uint8_t { Values, Tables, Scripts, Mods, History };

    void followGame();
    void show(View view);
    void editFirstMatch();
    void drawView();
    void drawToolbar();
    void drawValues();
    void takeListKeys();
    void drawStatus();

    Editor& editor_;
    /// The game that the panels were loaded from.
    GamePointer game_;
    std::optional<score::BearRules> rules_;
    LowerPane lower_;
    HistoryPanel history_;
    ModsPanel mods_;
    ScriptsView scripts_;
    TablesView tables_;
    ValueSource source_;
    View view_ = View::Values;
    MenuRequests requests_;
    int searchGeneration_ = 0;
};

}  // namespace lupatch::gui
