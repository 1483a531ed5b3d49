#include "views/menu.h"

#include "base/encoding.h"
#include "views/views.h"
#include "widgets/controls.h"
#include "widgets/path_picker.h"

namespace lupatch::gui {
namespace {

using View = MainWindow::View;

struct MenuAction {
    const char* label;
    /// With Ctrl; 0 for none.
    int key;
    bool enabled;
    std::function<void()> run;
    /// A text field has its own use for the key.
    bool yieldsToText = false;
};

using MenuActions = std::vector<MenuAction>;

constexpr std::string_view kKeysHelp =
    "Ctrl+F searches. Enter there edits the first match.\n"
    "Arrows, Tab, Enter, Home, End and the page keys move. With Shift they select.\n"
    "Typing changes every selected cell: 2500, old * 2, +50%. F2 opens a cell's value.\n"
    "Ctrl+Space selects a column, Ctrl+Enter fills down, and Delete brings back the original.\n"
    "Ctrl+S opens Ship, and Enter ships. The menus show the other keys.\n\n"
    "● is pending, ✓ is shipped, ◆ is a mod's, and (brackets) mark an inherited value.\n\n"
    "lupatch " LUPATCH_VERSION ". Nothing that it writes has been tried in the game.";

MenuActions fileActions(Editor& editor, MainWindow& window) {
    const bool open = editor.session.has_value();
    const auto askForFile = [&editor](const char* title, void (*take)(Editor&, const fs::path&)) {
        return [&editor, title, take] {
            pickPath(editor.dialogs, {title}, [&editor, take](const fs::path& path) { take(editor, path); });
        };
    };
    return {
        {"Open a game...", 'O', true, [&] { askForGame(editor); }},
        {"Open a disc image or package...", 0, true, [&] { askForImage(editor); }},
        {"Open one container or zip...", 0, true,
         askForFile("Open one file", [](Editor& in, const fs::path& path) { in.open(path); })},
        {"Try the sample of Naughty Bear", 0, true, [&] { editor.openSample(false); }},
        {"Try the sample of Panic in Paradise", 0, true, [&] { editor.openSample(true); }},
        {"Read the game again", 'R', open, [&] { editor.reload({"The game was read again."}); }},
        {"Import CSV...", 'I', open, askForFile("Import a sheet", importSheet)},
        {"Export CSV...", 'E', open,
         [&] {
             window.show(View::Tables);
             askToExportSheet(editor, window.tables().grid());
         }},
        {"Apply a mod...", 'L', open,
         askForFile("Apply a mod", [](Editor& in, const fs::path& path) { openApplyMods(in, {path}); })},
        {"Make a mod...", 0, open, [&] { openMakeMod(editor); }},
        {"Ship...", 'S', open, [&] { window.launcher().ship(); }},
        {"Ship and play", 'P', open, [&] { window.launcher().shipAndPlay(); }},
        {"Choose the emulator...", 0, open, [&] { window.launcher().chooseEmulator(); }},
        {"Quit", 'Q', true, [&] { editor.quit(); }},
    };
}

MenuActions editActions(Editor& editor, MainWindow& window) {
    std::optional<Session>& session = editor.session;
    TableGrid& grid = window.tables().grid();
    GridView& cells = window.tables().gridView();
    const bool open = session.has_value();
    const bool inGrid = open && window.view() == View::Tables && grid.hasCells() && !editor.isTyping();
    return {
        {"Undo", 'Z', open && session->canUndo() && !editor.isTyping(), [&] { session->undo(); }, true},
        {"Redo", 'Y', open && session->canRedo() && !editor.isTyping(), [&] { session->redo(); }, true},
        {"Copy", 'C', inGrid, [&] { cells.copy(); }, true},
        {"Paste", 'V', inGrid, [&] { cells.paste(); }, true},
        {"Select all", 'A', inGrid, [&] { grid.select({}, grid.lastSpot()); }, true},
        {"Find", 'F', open, [&] { window.find(); }},
        {"Filter this column", 'K', open && window.view() == View::Tables && !editor.isTyping(),
         [&] { cells.focusFilter(); }},
        {"Mass edit...", 'M', open && window.view() == View::Tables && grid.hasCells(),
         [&] { openMassEdit(editor, grid); }},
        {"Drop the selection's edits", 0, inGrid && !session->edits().empty(),
         [&] { session->commit(session->editsDropping(selectedCopies(grid))); }},
        {"Drop every pending edit", 0, open && session->pendingCount() != 0, [&] { session->discard(); }},
        {"Open the script in my editor", 'D', open, [&] { window.editScriptElsewhere(); }},
    };
}

MenuActions viewActions(Editor& editor, MainWindow& window) {
    const bool open = editor.session.has_value();
    const bool inTables = open && window.view() == View::Tables;
    const auto adjust = [&editor](int zoom, bool dark) {
        return [&editor, zoom, dark] {
            editor.settings.zoomPercent = std::clamp(zoom, 50, 300);
            editor.settings.darkTheme = dark;
            editor.saveSettings();
        };
    };
    const int zoom = editor.settings.zoomPercent;
    const bool dark = editor.settings.darkTheme;
    TablesView& tables = window.tables();
    return {
        {"Tables", '1', open, [&] { window.show(View::Tables); }},
        {"Scripts", '2', open, [&] { window.show(View::Scripts); }},
        {"Mods", '3', open, [&] { window.show(View::Mods); }},
        {"History", '4', open, [&] { window.show(View::History); }},
        {"Textures", '5', open, [&] { window.show(View::Textures); }},
        {"My mod", '6', open, [&] { window.show(View::Project); }},
        {"What has changed", 'H', open,
         [&] {
             window.show(View::Tables);
             tables.turnTo({PageKey::Kind::Changed});
         }},
        {"Next table", kKeyPageDown, inTables, [&] { tables.turnPage(false); }},
        {"Previous table", kKeyPageUp, inTables, [&] { tables.turnPage(true); }},
        {"To the cell's code, and back", 'B', open, [&] { window.switchToOrFromCode(); }},
        {"To the cell's text", 'J', inTables, [&] { window.goToText(); }},
        {tables.showsDetails() ? "Hide the details" : "Show the details", 'U', inTables,
         [&] { tables.showsDetails() = !tables.showsDetails(); }},
        {dark ? "Light theme" : "Dark theme", 'T', true, adjust(zoom, !dark)},
        {"Larger", '=', true, adjust(zoom + 25, dark)},
        {"Smaller", '-', true, adjust(zoom - 25, dark)},
        {"Normal size", '0', true, adjust(100, dark)},
    };
}

std::string shortcutText(int key) {
    if (key == kKeyPageDown || key == kKeyPageUp) return key == kKeyPageUp ? "Ctrl+Page Up" : "Ctrl+Page Down";
    return key == 0 ? "" : fmt::format("Ctrl+{:c}", key);
}

void drawRecentMenu(Editor& editor) {
    if (!ImGui::BeginMenu("Recent", !editor.settings.recentGames.empty())) return;
    for (const std::string& path : editor.settings.recentGames) {
        if (selectable(printable(path), false)) editor.open(toPath(path));
    }
    ImGui::EndMenu();
}

}  // namespace

void drawMenu(Editor& editor, MainWindow& window) {
    const std::array<std::pair<const char*, MenuActions>, 4> menus = {{
        {"File", fileActions(editor, window)},
        {"Edit", editActions(editor, window)},
        {"View", viewActions(editor, window)},
        {"Help",
         {{"The guide", 0, true, [&] { openGuide(editor); }},
          {"Keys and version", 0, true, [&] { editor.dialogs.tell("Keys", std::string(kKeysHelp)); }}}},
    }};
    const MenuAction* chosen = nullptr;
    const bool hasBar = ImGui::BeginMenuBar();
    for (const auto& [title, actions] : menus) {
        const bool isOpen = hasBar && ImGui::BeginMenu(title);
        for (const MenuAction& action : actions) {
            if (isOpen && ImGui::MenuItem(action.label, shortcutText(action.key).c_str(), false, action.enabled))
                chosen = &action;
            if (isOpen && action.key == 'O') drawRecentMenu(editor);
            const bool blocked = editor.dialogs.isOpen() || editor.task.isRunning() ||
                                 (action.yieldsToText && ImGui::GetIO().WantTextInput);
            if (action.key != 0 && action.enabled && !blocked && pressedWithControl(action.key)) chosen = &action;
        }
        if (!isOpen) continue;
        closeOnEscape();
        ImGui::EndMenu();
    }
    if (hasBar) ImGui::EndMenuBar();
    if (ImGui::IsKeyPressed(kKeyF1, false) && editor.takesKeys()) openGuide(editor);
    if (chosen) editor.attempt(chosen->run);
}

}  // namespace lupatch::gui
