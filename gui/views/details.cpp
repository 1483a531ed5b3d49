#include "views/details.h"

#include "base/encoding.h"
#include "base/text.h"
#include "state/grid_edits.h"
#include "tables/cell_links.h"
#include "views/views.h"
#include "widgets/controls.h"
#include "widgets/finding_look.h"

namespace lupatch::gui {
namespace {

constexpr size_t kMostFindingsInDetails = 2;

/// ImGui's own wrapping would break a number at its point.
std::string brokenIntoLines(std::string_view code, size_t columns) {
    std::string lines;
    while (code.size() > columns) {
        size_t end = code.find_last_of(" (:", columns - 1);
        if (end == std::string_view::npos) end = code.find_last_of("._", columns - 1);
        end = end == std::string_view::npos ? columns : end + 1;
        end = characterEnd(code, end - 1);
        lines.append(code.substr(0, end)) += '\n';
        code.remove_prefix(end);
    }
    return lines.append(code);
}

void codeNote(std::string_view title, const std::string& code) {
    if (code.empty()) return;
    faint(title);
    ImGui::PushFont(codeFont());
    text(brokenIntoLines(printable(code), std::max<size_t>(8, static_cast<size_t>(ImGui::GetContentRegionAvail().x /
                                                                                  ImGui::CalcTextSize("m").x))));
    ImGui::PopFont();
}

/// Puts the next button beside the last, if there is room for it.
bool flowingButton(const char* label) {
    const float width = ImGui::CalcTextSize(label).x + 2 * ImGui::GetStyle().FramePadding.x;
    const bool fits = ImGui::GetItemRectMax().x + ImGui::GetStyle().ItemSpacing.x + width <
                      ImGui::GetWindowPos().x + ImGui::GetWindowContentRegionMax().x;
    if (fits) ImGui::SameLine();
    return ImGui::SmallButton(label);
}

void drawKindChoice(Editor& editor, const Cell& cell) {
    Session& session = *editor.session;
    const Kind kind = session.edits().valueOf(leadingCopy(cell.copies(), session.edits())).kind();
    for (const Kind option : {Kind::Integer, Kind::Decimal}) {
        if (option == Kind::Decimal) ImGui::SameLine();
        if (ImGui::RadioButton(option == Kind::Integer ? "Whole number" : "Decimal", kind == option))
            editor.attempt([&] { session.commit(session.editsRetyping(cell.copies(), option)); });
        tip("The game tells 2000 from 2000.0. An edit keeps the kind unless you change it here.");
    }
}

/// In every language in which it was added.
void removeString(Session& session, const Cell& cell) {
    std::vector<Input> inputs;
    for (size_t language = 0; language < cell.row->cells.size(); ++language) {
        const Cell other{cell.table, cell.row, language};
        if (other.hasOwnValue() && !other.copies()[0].original) inputs.push_back({other, "original"});
    }
    session.commit(tryInputs(session, inputs).edits);
}

/// Each button is there only while it has something to do.
void drawCellActions(Editor& editor, const TableGrid& grid, const Cell& cell) {
    Session& session = *editor.session;
    const Edits& edits = session.edits();
    ImGui::Dummy({ImGui::GetContentRegionAvail().x, 0});
    if (const std::optional<ToCode> code = codeOf(cell, edits)) {
        if (flowingButton("Code")) editor.destination = *code;
        tip("Show it in its script (Ctrl+B)");
    }
    if (const std::optional<Cell> words = textBehind(session.game(), cell)) {
        if (flowingButton("Text")) editor.destination = ToCell{words->name()};
        tip("Go to \"" + printableLines(shownText(words->copies()[0], edits)) + "\" (Ctrl+J)");
    }
    if (!cell.isLoose() && grid.page().isList() && flowingButton("Table")) editor.destination = ToCell{cell.name()};
    if (cell.isInherited() || !cell.type()) return;

    const auto isPending = [&](const Copy& copy) { return edits.has(copy); };
    const auto differs = [&](const Copy& copy) {
        return !copy.original || copy.original->datum() != edits.datumOf(copy);
    };
    if (std::ranges::any_of(cell.copies(), isPending)) {
        if (flowingButton("Drop the edit")) session.commit(session.editsDropping(cell.copies()));
    } else if (!cell.copies()[0].original && cell.type() == DatumType::Text) {
        if (flowingButton("Remove the string")) removeString(session, cell);
    } else if (cell.copies()[0].original && std::ranges::any_of(cell.copies(), differs) &&
               flowingButton("Back to the original")) {
        const Trial trial = tryInputs(session, {{cell, "original"}});
        editor.complain(trial.outcomes[0].why);
        session.commit(trial.edits);
    }
}

void drawCopies(Editor& editor, const Cell& cell) {
    Session& session = *editor.session;
    const size_t count = cell.copies().size();
    faint(count == 1 ? "1 copy" : counted(count, "copy", "copies") + "; edits go to the ticked ones");
    const Datum first = session.edits().datumOf(cell.copies()[0]);
    const bool areAlike =
        std::ranges::all_of(cell.copies(), [&](const Copy& copy) { return session.edits().datumOf(copy) == first; });
    forVisibleRows(count, [&](size_t row) {
        const Copy& copy = cell.copies()[row];
        bool ticked = copy.use->isComputed() || session.isTicked(copy);
        ImGui::BeginDisabled(copy.use->isComputed());
        if (ImGui::Checkbox("##tick", &ticked)) editor.attempt([&] { session.tick(cell.copies(), copy, ticked); });
        ImGui::EndDisabled();
        ImGui::SameLine();
        text(printable(copy.file->name));
        if (copy.use->isComputed() || areAlike) return;
        ImGui::SameLine();
        const std::string whole = printable(shownText(copy, session.edits()));
        const std::string shown = shortenedToFit(whole, ImGui::GetContentRegionAvail().x);
        alignRight(shown);
        const ImVec4 unlessPending = copy.isChanged() ? palette().shipped : palette().faint;
        text(shown, session.edits().has(copy) ? palette().pending : unlessPending);
        tip(whole);
    });
}

void drawWarningsAbout(const Session& session, const Copy& copy) {
    const std::string name = session.game().tables().scriptNameOf(copy);
    size_t shown = 0;
    for (const score::Finding& finding : session.findings()) {
        if (std::ranges::count(finding.names, name) != 0 && ++shown <= kMostFindingsInDetails) drawFinding(finding);
    }
    if (const std::vector<std::string> others = session.game().tables().otherCellsOf(copy); !others.empty())
        wrapped(fmt::format("One {} with {}: they change together.", typeName(copy.use->type), listSome(others)),
                palette().pending);
}

void drawWords(const Cell& cell, const Copy& copy, const Edits& edits) {
    ImGui::Separator();
    wrapped(printableLines(shownText(copy, edits)));
    ImGui::Separator();
    if (!cell.row->scripts.empty()) wrapped("Used in " + printable(listSome(cell.row->scripts)), palette().faint);
}

void drawPlaceInCode(const Cell& cell, const Copy& copy) {
    const Use& use = *copy.use;
    ImGui::Separator();
    codeNote("Also named", use.type == DatumType::Number && use.name != cell.name() ? use.name : "");
    codeNote("When", use.condition);
    codeNote("In", copy.script->name + (use.function.empty() ? "" : ", " + use.function) +
                       (use.line == 0 ? "" : fmt::format(", line {}", use.line)));
    codeNote("Call", use.call);
}

void drawSelectionDetails(Editor& editor, const TableGrid& grid) {
    heading("Several cells");
    wrapped("Type a value or a formula, such as +50%, to change them all. Delete brings back the originals.",
            palette().faint);
    if (mainButton("Mass edit...")) openMassEdit(editor, grid);
    tip("The same, with a preview of each cell (Ctrl+M)");
}

}  // namespace

std::optional<ToCode> codeOf(const Cell& cell, const Edits& edits) {
    if (cell.copies().empty() || cell.type() == DatumType::Text) return std::nullopt;
    const Copy& copy = leadingCopy(cell.copies(), edits);
    return ToCode{keyOf(ScriptCopy{copy.file, copy.script}),
                  copy.use->isComputed() ? std::nullopt : std::optional(copy.use->literal),
                  std::max<size_t>(copy.use->line, 1)};
}

void drawDetails(Editor& editor, const TableGrid& grid, const CellLooks& looks, ValueSource& source) {
    if (!grid.hasCells()) return wrapped("Select a cell to see where it is used.", palette().faint);
    if (!grid.isOneSelected()) return drawSelectionDetails(editor, grid);
    const Session& session = *editor.session;
    const Cell cell = grid.cellAt(grid.cursor());
    wrapped(printable(cell.description().empty() ? cell.name() : cell.description()));
    if (!cell.heading().help.empty()) wrapped(cell.heading().help, palette().faint);
    if (cell.copies().empty()) return drawCellActions(editor, grid, cell);

    const Copy& copy = leadingCopy(cell.copies(), session.shown());
    if (const std::string author = looks.authorOf(cell, session.shown()); !author.empty())
        wrapped(author + " Original: " + originalText(copy), looks.of(cell.copies(), false, session.shown()).colour());
    if (cell.isInherited())
        wrapped("This level has no value of its own here, and uses its base row's.", palette().faint);
    drawWarningsAbout(session, copy);
    drawCellActions(editor, grid, cell);
    if (cell.type() == DatumType::Text) {
        drawWords(cell, copy, session.shown());
        return drawCopies(editor, cell);
    }
    if (cell.type()) source.draw(session, copy, em(7.5F));
    if (cell.type() == DatumType::Number && !cell.isInherited()) drawKindChoice(editor, cell);
    codeNote("Computed by the script as", copy.use->isComputed() ? copy.use->text : "");
    codeNote("Hash of", copy.use->hashName);
    drawCopies(editor, cell);
    drawPlaceInCode(cell, copy);
}

}  // namespace lupatch::gui
