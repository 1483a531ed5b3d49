#pragma once

#include "app/installed_mods.h"
#include "state/editor.h"
#include "views/mod_options.h"
#include "widgets/change_list.h"
#include "widgets/drop_list.h"

namespace lupatch::gui {

/// The applied mods in their order, with what each does. Its switches, order, options and winners are pending changes.
class ModsPanel {
public:
    explicit ModsPanel(Editor& editor) : editor_(editor) {}

    void draw();

private:
    /// Where the arrow keys go.
    enum class Focus : uint8_t { Mods, Options, Conflicts, Changes };

    /// Lists the mods in the background, as the pending choices would leave them.
    void follow();
    void showList(std::vector<InstalledMod> mods);
    void showDetails();
    void choose(const std::function<void(ModChoices&)>& change);
    void moveChosenTo(size_t row);
    void chooseOrder();
    void switchChosen();
    void chooseWinner(const Contest& contest, const std::string& winner);
    void offerRemoval();

    void takeKeys();
    void drawProfiles();
    void drawButtons();
    void drawList();
    void drawMod(size_t row, float height);
    void followDrag(float firstRowTop, float rowHeight);
    void drawOptions();
    void drawConflict(size_t row);
    void drawConflicts();
    void drawDetails();
    bool hasKeysIn(Focus focus) const { return hasKeys_ && focus_ == focus; }
    const InstalledMod& chosen() const { return mods_[cursor_.row()]; }

    Editor& editor_;
    /// What the list was made from.
    WorkspacePointer workspace_;
    ModChoices choices_;
    std::vector<InstalledMod> mods_;
    std::vector<DropList::Item> profiles_;
    std::string profileInUse_;
    std::string problem_;

    ListCursor cursor_;
    Focus focus_ = Focus::Mods;
    bool hasKeys_ = false;
    /// The row that a drag began in.
    std::optional<size_t> draggedFrom_;
    DropList profileList_;

    /// The name of the mod that the details are about. It stays chosen when the list is made again.
    std::string described_;
    bool hasDetails_ = false;
    ModOptions options_;
    ChangeList changes_;
    std::vector<Contest> conflicts_;
    ListCursor conflictCursor_;
};

}  // namespace lupatch::gui
