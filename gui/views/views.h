// The views that keep no state of their own. Each is in the file of its name, and those that show or change a game need
// an open one.
#pragma once

#include "state/editor.h"
#include "state/table_grid.h"

namespace lupatch::gui {

void drawWelcome(Editor& editor);
void drawFindings(Editor& editor);

void askForGame(Editor& editor);
void askForImage(Editor& editor);
void offerToExtract(Editor& editor, const fs::path& image);
struct ShipRequest {
    /// With this there is a second button, which calls it after a ship into the game.
    std::function<void()> play;
    /// Gives Enter to that button.
    bool playsAtOnce = false;
    /// It is called if the edits are also saved into the open mod.
    std::function<void()> afterSaving;
};
void openShipDialog(Editor& editor, ShipRequest request = {});
void openApplyMods(Editor& editor, const std::vector<fs::path>& files);
void openMakeMod(Editor& editor);
void openProfiles(Editor& editor);
void openGuide(Editor& editor);

void importSheet(Editor& editor, const fs::path& file);
void askToExportSheet(Editor& editor, const TableGrid& grid);
void openMassEdit(Editor& editor, const TableGrid& grid);
void openAddString(Editor& editor);
enum class RowAction : uint8_t { Duplicate, Remove, SetInLevel };
void openRowDialog(Editor& editor, const Cell& cell, RowAction action);
/// Lists edits of which some change a table's shape, and makes them on a yes.
void openEditsWithRows(Editor& editor, std::vector<Assignment> edits, const std::vector<std::string>& notes);
/// Shows what `edits` would change, and commits them on a yes.
void openProposal(Editor& editor, std::string title, Edits edits, std::vector<std::string> notes);

/// Makes the plan in the background, shows it, and delivers it if the user agrees.
void offerPlan(Editor& editor, const std::string& verb, const std::string& question,
               const std::function<Plan(const Feedback&)>& makePlan);

}  // namespace lupatch::gui
