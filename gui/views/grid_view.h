// A grid with its keys, the field in which values are typed, and the line that says what an edit came to.
#pragma once

#include "state/editor.h"
#include "views/colour_picker.h"
#include "views/grid_canvas.h"
#include "views/views.h"
#include "widgets/drop_list.h"
#include "widgets/entry_bar.h"

namespace lupatch::gui {

class GridView {
public:
    GridView(Editor& editor, TableGrid& grid, const CellLooks& looks) : editor_(editor), grid_(grid), looks_(looks) {}

    /// A height of 0 fills the room.
    void draw(float height);

    /// Opens the cursor's cell with its value ready to be typed over.
    void startTyping();
    bool isTyping() const { return entry_.isOpen(); }
    /// Takes what is being typed. Returns false if that is refused, and the typing then goes on.
    bool finishTyping();
    /// Takes what is being typed or, if that is refused, drops it and says why.
    void leaveTyping();
    /// Drops all that is about the page that was shown until now.
    void forget();

    // These act on the selection, and each is one step of undo.
    void copy() const;
    void paste();
    void fillDown();
    void backToOriginal();
    /// For one frame, in which another field has the keyboard or has just given it up.
    void ignoreKeys() { hadOtherField_ = true; }
    void focusFilter() { canvas_.focusesFilter = true; }

private:
    void openEntry(std::string text, EntryBar::Start start);
    void closeEntry();
    void previewTyped();
    void takeEntryEvent(EntryBar::Event event);
    /// Returns false, with the cause in view, if the edit is refused.
    bool commit(const std::function<GridEdit()>& makeEdit);
    void showRefusal(GridEdit edit, const Trial& trial);
    void clearMessages();
    void changeRow(RowAction action);
    void toggleFlag();

    void takeKeys();
    void takeMovingKeys();
    void takeClick(GridClick click);
    void drawEntry();
    void drawCellMenu();
    void drawRefusal();
    void drawWarnings() const;
    void drawFooter();

    Editor& editor_;
    TableGrid& grid_;
    const CellLooks& looks_;
    GridCanvas canvas_;
    EntryBar entry_;
    DropList choices_;
    ColourPicker colours_;
    /// What the entry held when it was opened on a cell's value, and what has been previewed of it.
    std::optional<std::string> untouchedText_;
    std::optional<std::string> previewedText_;
    /// The key that opens the entry, or that ends another field, must not also reach the next.
    bool waitsAFrame_ = false;
    bool hadOtherField_ = false;

    std::string refusal_;
    std::set<std::string> lastEdited_;
    /// A refused edit that rounding, or a change of kind, would let through.
    std::optional<GridEdit> toRetry_;
    float footerHeight_ = 0;
};

}  // namespace lupatch::gui
