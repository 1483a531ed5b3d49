#pragma once

#include "app/installed_mods.h"
#include "state/editor.h"
#include "widgets/change_list.h"

namespace lupatch::gui {

/// The applied mods in their order, what each does, and the ways to make, apply, switch and remove one.
class ModsPanel {
public:
    explicit ModsPanel(Editor& editor) : editor_(editor) {}

    /// The list is read when it is next drawn.
    void load() { workspace_.reset(); }
    void draw();

private:
    /// Where the arrow keys go.
    enum class Focus : uint8_t { Mods, Changes, Conflicts };

    void read();
    const InstalledMod& modAt(size_t row) const { return mods_[order_[row]]; }
    bool isReordered() const { return !std::ranges::is_sorted(order_); }
    void moveChosenTo(size_t row);
    void forgetNewOrder();
    void offerOrder();
    void offerSwitch(const LayerInfo& mod);
    void offerRemoval(const LayerInfo& mod);

    void takeKeys();
    void drawButtons();
    void drawList();
    void drawMod(size_t row, float height);
    void followDrag(float firstRowTop, float rowHeight);
    void drawDetails();
    void drawConflicts();

    Editor& editor_;
    /// What the list was read from.
    WorkspacePointer workspace_;
    std::vector<InstalledMod> mods_;
    std::string problem_;
    /// The positions in `mods_` as they are shown. The user may have moved them, and not yet shipped that.
    std::vector<size_t> order_;
    ListCursor cursor_;
    Focus focus_ = Focus::Mods;
    bool isDragging_ = false;

    /// The name of the mod that the details are about. It stays chosen when the list is read again.
    std::string described_;
    bool hasDetails_ = false;
    ChangeList changes_;
    std::vector<Contest> conflicts_;
    ListCursor conflictCursor_;
};

}  // namespace lupatch::gui
