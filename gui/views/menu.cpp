#include "views/menu.h"

#include "base/encoding.h"
#include "views/views.h"
#include "widgets/controls.h"
#include "widgets/path_picker.h"

namespace lupatch::gui {
namespace {

struct MenuAction {
    std::string_view menu;
    const char* label;
    /// With Ctrl; 0 for none.
    char key;
    bool enabled;
    std::function<void()> run;
    /// A text field has its own use for the key.
    bool yieldsToText = false;
};

constexpr std::string_view kKeysHelp =
    "Ctrl+F searches. Enter there edits the first match.\n"
    "Enter accepts a number, Tab goes on to the next, Escape drops it.\n"
    "A number can be arithmetic: old * 2, round(original / 3).\n"
    "Up and Down choose a row, and Enter edits it. Ctrl or Shift with a click selects several.\n"
    "Ctrl+G shows the tables. There Ctrl+Space selects a column, and Ctrl+Enter fills down.\n"
    "Ctrl+S opens Ship, and Enter ships.\n\n"
    "● is pending, ✓ is shipped.\n\n"
    "lupatch " LUPATCH_VERSION ". Nothing that it writes has been tried in the game.";

std::vector<MenuAction> menuActions(Editor& editor, MenuRequests& requests) {
    std::optional<Session>& session = editor.session;
    const bool open = session.has_value();
    const bool selected = open && editor.list.selectedCount() != 0;
    const auto adjust = [&editor](int zoom, bool dark) {
        return [&editor, zoom, dark] {
            editor.settings.zoomPercent = std::clamp(zoom, 50, 300);
            editor.settings.darkTheme = dark;
            editor.saveSettings();
        };
    };
    const int zoom = editor.settings.zoomPercent;
    const bool dark = editor.settings.darkTheme;
    return {
        {"File", "Open a game...", 'O', true, [&] { askForGame(editor); }},
        {"File", "Open one container or zip...", 0, true,
         [&] { pickPath(editor.dialogs, {"Open one file"}, [&editor](const fs::path& path) { editor.open(path); }); }},
        {"File", "Try the sample game", 0, true, [&] { editor.openSample(); }},
        {"File", "Read the game again", 'R', open, [&] { editor.reload("The game was read again."); }},
        {"File", "Import CSV...", 'I', open,
         [&] {
             pickPath(editor.dialogs, {"Import a sheet"},
                      [&editor](const fs::path& path) { importSheet(editor, path); });
         }},
        {"File", "Export CSV...", 'E', open, [&] { askToExportSheet(editor); }},
        {"File", "Apply a mod...", 'L', open,
         [&] {
             pickPath(editor.dialogs, {"Apply a mod"},
                      [&editor](const fs::path& path) { openApplyMods(editor, {path}); });
         }},
        {"File", "Ship...", 'S', open, [&] { openShipDialog(editor); }},
        {"File", "Quit", 'Q', true, [&] { editor.quit(); }},
        {"Edit", "Undo", 'Z', open && session->canUndo(), [&] { session->undo(); }, true},
        {"Edit", "Redo", 'Y', open && session->canRedo(), [&] { session->redo(); }, true},
        {"Edit", "Find", 'F', open, [&] { requests.search = true; }},
        {"Edit", "Select all rows", 'A', open, [&] { editor.list.selectAll(); }, true},
        {"Edit", "Mass edit...", 'M', selected, [&] { openMassEdit(editor); }},
        {"Edit", "Revert the selection", 0, selected,
         [&] { session->commit(session->editsDropping(editor.list.selection())); }},
        {"Edit", "Revert everything", 0, open && session->pendingCount() != 0, [&] { session->discard(); }},
        {"Edit", "Open the script in my editor", 'D', open, [&] { requests.editScript = true; }},
        {"View", "Tables", 'G', open, [&] { requests.tables = true; }},
        {"View", "Scripts", '2', open, [&] { requests.view = 2; }},
        {"View", "Mods", '3', open, [&] { requests.view = 3; }},
        {"View", "History", '4', open, [&] { requests.view = 4; }},
        {"View", "Values or scripts", 'B', open, [&] { requests.otherView = true; }},
        {"View", dark ? "Light theme" : "Dark theme", 'T', true, adjust(zoom, !dark)},
        {"View", "Larger", '=', true, adjust(zoom + 25, dark)},
        {"View", "Smaller", '-', true, adjust(zoom - 25, dark)},
        {"View", "Normal size", '0', true, adjust(100, dark)},
        {"Help", "Keys and version", 0, true, [&] { editor.dialogs.tell("Keys", std::string(kKeysHelp)); }},
    };
}

void drawRecentMenu(Editor& editor) {
    if (!ImGui::BeginMenu("Recent", !editor.settings.recentGames.empty())) return;
    for (const std::string& path : editor.settings.recentGames) {
        if (selectable(printable(path), false)) editor.open(toPath(path));
    }
    ImGui::EndMenu();
}

}  // namespace

void drawMenu(Editor& editor, MenuRequests& requests) {
    const std::vector<MenuAction> actions = menuActions(editor, requests);
    const MenuAction* chosen = nullptr;
    if (ImGui::BeginMenuBar()) {
        for (const char* menu : {"File", "Edit", "View", "Help"}) {
            if (!ImGui::BeginMenu(menu)) continue;
            for (const MenuAction& action : actions) {
                if (action.menu != menu) continue;
                if (ImGui::MenuItem(action.label, action.key ? fmt::format("Ctrl+{}", action.key).c_str() : nullptr,
                                    false, action.enabled))
                    chosen = &action;
                if (action.key == 'O') drawRecentMenu(editor);
            }
            ImGui::EndMenu();
        }
        ImGui::EndMenuBar();
    }
    for (const MenuAction& action : actions) {
        const bool blocked =
            editor.dialogs.isOpen() || editor.task.isRunning() || (action.yieldsToText && ImGui::GetIO().WantTextInput);
        if (action.key && action.enabled && !blocked && pressedWithControl(action.key)) chosen = &action;
    }
    if (chosen) editor.attempt(chosen->run);
}

}  // namespace lupatch::gui
