#include "views/grid_view.h"

#include "base/encoding.h"
#include "base/text.h"
#include "tables/cell_links.h"
#include "views/grid_header.h"
#include "views/views.h"
#include "widgets/controls.h"
#include "widgets/finding_look.h"

namespace lupatch::gui {
namespace {

/// A larger selection is worked out when the typing ends, and not at each letter.
constexpr size_t kMostCellsPreviewed = 2000;

std::string hintFor(const Cell& cell) {
    if (cell.isInherited()) return "Type to give this level a value of its own.";
    if (!cell.type()) return cell.copies().empty() ? "Type to fill this cell." : "This cannot be set.";
    switch (*cell.type()) {
        case DatumType::Number: return "Type a number, old*2 or +50%.";
        case DatumType::Flag: return "Space switches it.";
        case DatumType::Text: return "Type new words, or press F2. Ctrl+Enter starts a new line.";
        default: return "Type a word, or press F2.";
    }
}

}  // namespace

void GridView::openEntry(std::string text, EntryBar::Start start) {
    const Cell cell = grid_.cellAt(grid_.cursor());
    untouchedText_ = start == EntryBar::Start::ByTyping ? std::nullopt : std::optional(text);
    previewedText_ = text;
    choices_.open(cell.isInherited() ? std::vector<DropList::Item>()
                                     : DropList::itemsNamed(choicesFor(editor_.session->game(), cell)));
    entry_.open(std::move(text), start, cell.type() == DatumType::Text);
    grid_.toReveal = grid_.cursor();
    clearMessages();
}

void GridView::startTyping() {
    if (!grid_.hasCells()) return;
    openEntry(textForTyping(grid_.cellAt(grid_.cursor()), editor_.session->edits()), EntryBar::Start::Selected);
    waitsAFrame_ = true;
}

void GridView::closeEntry() {
    entry_.close();
    choices_.close();
    editor_.session->preview(std::nullopt);
}

void GridView::clearMessages() {
    refusal_.clear();
    lastEdited_.clear();
    toRetry_.reset();
    canvas_.refused.reset();
}

void GridView::forget() {
    if (entry_.isOpen()) closeEntry();
    clearMessages();
}

void GridView::showRefusal(GridEdit edit, const Trial& trial) {
    const size_t first = trial.firstRefused().value();
    const InputOutcome& outcome = trial.outcomes[first];
    const auto count = std::ranges::count(trial.outcomes, InputOutcome::Result::Refused, &InputOutcome::result);
    refusal_ = fmt::format("{}: {}.", printable(edit.inputs[first].cell.name()), printable(outcome.why));
    if (refusal_.ends_with("..") || refusal_.ends_with("?.")) refusal_.pop_back();
    if (count > 1) refusal_ += fmt::format(" {} also refused.", counted(count - 1, "more cell has", "more cells have"));
    if (edit.inputs.size() > 1) refusal_ += " Nothing is changed.";
    canvas_.refused = edit.spots[first];
    if (outcome.remedy == Remedy::Retype) toRetry_ = std::move(edit);
}

bool GridView::commit(const std::function<GridEdit()>& makeEdit) {
    Session& session = *editor_.session;
    try {
        GridEdit edit = makeEdit();
        const Trial trial = tryInputs(session, edit.inputs, edit.options);
        clearMessages();
        if (trial.firstRefused()) {
            showRefusal(std::move(edit), trial);
            grid_.toReveal = canvas_.refused;
            return false;
        }
        for (const Copy& copy : trial.edits.copiesThatDiffer(session.game(), session.edits()))
            lastEdited_.insert(session.game().tables().scriptNameOf(copy));
        const std::vector<std::string> notes = commitTrial(session, trial);
        const std::string summary = edit.inputs.size() > 1 ? trial.summary() + " " : "";
        notes.empty() ? editor_.report(summary) : editor_.note(summary + listSome(notes, 2));
        for (const Assignment& fill : trial.fills) lastEdited_.insert(fill.target);
        grid_.refresh(session);
        return true;
    } catch (const Error& error) {
        refusal_ = error.what();
        return false;
    }
}

void GridView::previewTyped() {
    if (previewedText_ == entry_.text()) return;
    previewedText_ = entry_.text();
    choices_.narrowTo(entry_.text());
    clearMessages();
    // Half a symbol is no symbol, and looking for it in the scripts takes time.
    if (choices_.isOpen() || grid_.selection().size() > kMostCellsPreviewed) return;
    GridEdit edit = editTyping(grid_, entry_.text());
    Trial trial = tryInputs(*editor_.session, edit.inputs, edit.options);
    if (!trial.firstRefused()) return editor_.session->preview(std::move(trial.edits));
    editor_.session->preview(std::nullopt);
    if (!entry_.text().empty()) showRefusal(std::move(edit), trial);
}

bool GridView::finishTyping() {
    if (!entry_.isOpen()) return true;
    const std::string typed = choices_.marked().value_or(entry_.text());
    if (typed != untouchedText_ && !commit([&] { return editTyping(grid_, typed); })) {
        entry_.takeFocusAgain();
        return false;
    }
    closeEntry();
    return true;
}

void GridView::leaveTyping() {
    if (finishTyping()) return;
    editor_.complain("Not changed. " + refusal_);
    closeEntry();
}

void GridView::takeEntryEvent(EntryBar::Event event) {
    using Event = EntryBar::Event;
    const bool isArrow = event == Event::Up || event == Event::Down;
    if (event == Event::None || (isArrow && choices_.isOpen())) return;
    if (event == Event::Escaped) return forget();
    if (event == Event::LostFocus) {
        if (!choices_.hasMouse()) leaveTyping();
        return;
    }
    // A selection of several cells stays, so that the user sees what has changed.
    if (!finishTyping() || !grid_.isOneSelected()) return;
    const bool backwards = ImGui::GetIO().KeyShift;
    if (event == Event::Entered) grid_.move(backwards ? -1 : 1, 0);
    if (event == Event::Tabbed) grid_.moveOn(backwards);
    if (isArrow) grid_.move(event == Event::Up ? -1 : 1, 0);
    if (event == Event::Left || event == Event::Right) grid_.move(0, event == Event::Left ? -1 : 1);
}

void GridView::copy() const {
    if (grid_.hasCells()) ImGui::SetClipboardText(selectionAsText(grid_, editor_.session->edits()).c_str());
}

void GridView::paste() {
    const char* clipboard = ImGui::GetClipboardText();
    if (grid_.hasCells()) commit([&] { return editPasting(grid_, clipboard ? clipboard : ""); });
}

void GridView::fillDown() {
    commit([&] { return editFillingDown(grid_, editor_.session->edits()); });
}

void GridView::backToOriginal() {
    commit([&] { return editTyping(grid_, "original"); });
}

void GridView::changeRow(RowAction action) {
    if (!grid_.hasCells()) return;
    if (grid_.page().isRemoved(grid_.rowAt(grid_.cursor().row)))
        return editor_.note("This row is removed. Undo brings it back.");
    const Cell cell = grid_.cellAt(grid_.cursor()).home();
    if (cell.table->origin == Table::Origin::Catalog || cell.table->origin == Table::Origin::Shape) {
        openRowDialog(editor_, cell, action);
    } else {
        refusal_ = "This value is in no row of a script's table.";
    }
}

void GridView::toggleFlag() {
    const Cell cell = grid_.cellAt(grid_.cursor());
    if (cell.type() != DatumType::Flag) return;
    const bool isSet = textForTyping(cell, editor_.session->edits()) == "true";
    commit([&] { return editTyping(grid_, isSet ? "false" : "true"); });
}

void GridView::takeClick(GridClick click) {
    if (click == GridClick::Toggle) toggleFlag();
    if (click == GridClick::Type) startTyping();
    if (click == GridClick::PickColour) colours_.open(grid_, editor_.session->edits());
    if (click == GridClick::CellMenu) ImGui::OpenPopup("cell");
}

void GridView::drawEntry() {
    ImGui::AlignTextToFramePadding();
    if (!grid_.hasCells()) return faint(" ");
    if (grid_.page().isRemoved(grid_.rowAt(grid_.cursor().row)) && !entry_.isOpen())
        return faint("This row is removed when you ship. Undo brings it back.");
    const Cell cell = grid_.cellAt(grid_.cursor());
    // A string with no name is only a hash, which says nothing to a player.
    const bool isText = isTextTable(*cell.table);
    const std::string own =
        isText ? fmt::format("{}{}{}", cell.row->label, cell.row->label.empty() ? "" : ", ", cell.heading().title())
               : cell.name();
    const std::string name = grid_.isOneSelected() ? printable(own) : "Selection";
    text(shortenedToFit(name, ImGui::GetContentRegionAvail().x / 2), palette().accent);
    ImGui::SameLine();
    if (!entry_.isOpen() || waitsAFrame_) {
        waitsAFrame_ = false;
        const std::string hint = grid_.isOneSelected() ? hintFor(cell) : "What you type goes into each cell.";
        return faint(shortenedToFit(hint, ImGui::GetContentRegionAvail().x));
    }
    const EntryBar::Event event = entry_.draw();
    if (event == EntryBar::Event::None) previewTyped();
    takeEntryEvent(event);
}

void GridView::drawCellMenu() {
    if (!ImGui::BeginPopup("cell")) return;
    if (ImGui::MenuItem("Copy", "Ctrl+C")) copy();
    if (ImGui::MenuItem("Paste", "Ctrl+V")) paste();
    if (ImGui::MenuItem("Fill down", "Ctrl+Enter", false, !grid_.isOneSelected())) fillDown();
    if (ImGui::MenuItem("Back to the original", "Delete")) backToOriginal();
    if (ImGui::MenuItem("Mass edit...", "Ctrl+M")) openMassEdit(editor_, grid_);
    if (ImGui::MenuItem("Copy the name") && grid_.hasCells())
        ImGui::SetClipboardText(grid_.cellAt(grid_.cursor()).name().c_str());
    ImGui::Separator();
    if (ImGui::MenuItem("Duplicate the row...", "Ctrl+N")) changeRow(RowAction::Duplicate);
    if (ImGui::MenuItem("Remove the row...", "Ctrl+Delete")) changeRow(RowAction::Remove);
    if (ImGui::MenuItem("Own value in level...", "Ctrl+G")) changeRow(RowAction::SetInLevel);
    closeOnEscape();
    ImGui::EndPopup();
}

void GridView::drawRefusal() {
    wrapped(refusal_, palette().error);
    if (!toRetry_) return;
    const bool rounds = ImGui::SmallButton("Round");
    ImGui::SameLine();
    const bool retypes = ImGui::SmallButton("Make it a decimal");
    tip("The game tells 2000 from 2000.0, so it may not expect a decimal here.");
    if (!rounds && !retypes) return;
    GridEdit edit = *toRetry_;
    edit.options.rounds = rounds;
    edit.options.retypes = retypes;
    commit([&] { return edit; });
}

/// The cursor moves on after an edit, and the findings may be folded away, so those about it are repeated here.
void GridView::drawWarnings() const {
    constexpr int kMostShown = 3;
    const auto wasEdited = [&](const std::string& name) { return lastEdited_.contains(name); };
    int shown = 0;
    for (const score::Finding& finding : editor_.session->findings()) {
        if (shown == kMostShown) break;
        if (std::ranges::none_of(finding.names, wasEdited) && std::ranges::none_of(finding.cells, wasEdited)) continue;
        drawFinding(finding);
        ++shown;
    }
}

void GridView::drawFooter() {
    if (!lastEdited_.empty()) drawWarnings();
    if (!refusal_.empty()) return drawRefusal();
    if (!grid_.problem().empty()) return wrapped("A filter is wrong: " + grid_.problem(), palette().error);
    TableGrid::Query& query = grid_.query;
    if (!grid_.page().isList()) {
        drawColumnChooser(grid_);
        ImGui::SameLine();
    }
    if (ImGui::SmallButton(query.onlyChanged ? "✓ Only changed###changed" : "Only changed###changed"))
        query.onlyChanged = !query.onlyChanged;
    ImGui::SameLine();
    if (isTextTable(grid_.page().table())) {
        if (ImGui::SmallButton("Add a string...")) openAddString(editor_);
        ImGui::SameLine();
    } else if (!grid_.page().isList()) {
        if (ImGui::SmallButton("Duplicate the row...")) changeRow(RowAction::Duplicate);
        ImGui::SameLine();
    }
    const std::string all = counted(grid_.page().table().rows.size(), "row");
    if (grid_.conditions().empty() && !query.onlyChanged) return faint(all);
    if (ImGui::SmallButton("Clear filters")) query = {{}, query.hidden, query.sortBy, query.descends};
    ImGui::SameLine();
    const std::string where = grid_.conditions().empty() ? "" : " where " + join(grid_.conditions(), " and ");
    wrapped(printable(fmt::format("{} of {}{}", grid_.rowCount(), all, where)), palette().accent);
}

void GridView::draw(float height) {
    if (ImGui::BeginChild("grid", {0, height}, false,
                          ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse)) {
        takeKeys();
        drawEntry();
        canvas_.typed = entry_.isOpen() ? std::optional(entry_.text()) : std::nullopt;
        takeClick(canvas_.draw(grid_, looks_, editor_.session->shown(), -footerHeight_));
        const float footerTop = ImGui::GetCursorPosY();
        drawFooter();
        footerHeight_ = ImGui::GetCursorPosY() - footerTop;
        drawCellMenu();
        if (const std::optional<GridEdit> edit = colours_.draw(grid_)) commit([&] { return *edit; });
        if (const std::optional<std::string> choice = choices_.drawBelowCell(canvas_.belowCursor())) {
            closeEntry();
            commit([&] { return editTyping(grid_, *choice); });
        }
        hadOtherField_ = ImGui::GetIO().WantTextInput && !entry_.isOpen() && ImGui::IsAnyItemActive();
    }
    ImGui::EndChild();
}

}  // namespace lupatch::gui
