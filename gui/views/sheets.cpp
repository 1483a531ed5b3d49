#include "base/encoding.h"
#include "base/text.h"
#include "change/assign.h"
#include "platform/whole_file.h"
#include "rows/reshape.h"
#include "sheets/sheet.h"
#include "sheets/wide_sheet.h"
#include "views/views.h"
#include "widgets/path_picker.h"

namespace lupatch::gui {
namespace {

std::string tableSheetOf(const Session& session, const TableGrid& grid) {
    TableView view{grid.page().gameTable(), {}, grid.view().columns};
    for (const TableRow* shown : grid.view().rows) {
        if (const TableRow* own = grid.page().gameRowOf(*shown)) view.rows.push_back(own);
    }
    return wideSheetText(session.game(), view, session.edits());
}

std::string listSheetOf(const Session& session, const TableGrid& grid) {
    std::vector<std::vector<Copy>> values;
    for (const TableRow* row : grid.view().rows) {
        if (!row->cells[0].copies.empty() && !row->cells[0].isInherited) values.push_back(row->cells[0].copies);
    }
    return sheetText(session.game(), values, session.edits());
}

}  // namespace

void importSheet(Editor& editor, const fs::path& file) {
    const Session& session = *editor.session;
    std::vector<std::string> notes;
    Edits edits = session.edits();
    const std::vector<Assignment> assignments =
        readSheet(session.game(), readTextFile(file), pathText(file), {}, notes);
    if (std::ranges::any_of(assignments, [&](const Assignment& edit) { return mayReshape(session.game(), edit); }))
        return openEditsWithRows(editor, assignments, notes);
    for (std::string& note : assign(session.game(), assignments, {.provenance = session.provenance()}, edits))
        notes.push_back(std::move(note));
    openProposal(editor, "Import a sheet", std::move(edits), std::move(notes));
}

void askToExportSheet(Editor& editor, const TableGrid& grid) {
    if (!editor.finishTyping()) return;
    const Table* table = grid.page().gameTable();
    const std::string sheet = table ? tableSheetOf(*editor.session, grid) : listSheetOf(*editor.session, grid);
    pickPath(editor.dialogs,
             {"Export the rows shown", PathRequest::Want::NewFile, (table ? table->name : "values") + ".csv"},
             [&editor, sheet](const fs::path& path) {
                 // Excel reads UTF-8 only after a byte order mark.
                 writeFile(path, encodeText(sheet, {Encoding::Utf8, true}));
                 editor.report("Wrote " + pathText(path));
             });
}

}  // namespace lupatch::gui
