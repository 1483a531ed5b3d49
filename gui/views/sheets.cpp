#include "base/encoding.h"
#include "base/text.h"
#include "platform/whole_file.h"
#include "sheets/sheet.h"
#include "views/views.h"
#include "widgets/path_picker.h"

namespace lupatch::gui {

void importSheet(Editor& editor, const fs::path& file) {
    const Session& session = *editor.session;
    std::vector<std::string> notes;
    Edits edits = session.edits();
    const std::vector<Assignment> assignments =
        readSheet(session.game(), readTextFile(file), pathText(file), false, notes);
    for (std::string& note : assign(session.game(), assignments, {}, edits)) notes.push_back(std::move(note));
    openProposal(editor, "Import a sheet", std::move(edits), std::move(notes));
}

void askToExportSheet(Editor& editor) {
    pickPath(editor.dialogs, {"Export the rows shown", PathRequest::Want::NewFile, "values.csv"},
             [&editor](const fs::path& path) {
                 std::vector<Value> values;
                 for (const Value* value : editor.list.rows()) values.push_back(*value);
                 // Excel reads UTF-8 only after a byte order mark.
                 writeFile(path, encodeText(sheetText(editor.session->game(), values, editor.session->edits()),
                                            {Encoding::Utf8, true}));
                 editor.status = fmt::format("Wrote {} to {}", counted(values.size(), "value"), pathText(path));
             });
}

}  // namespace lupatch::gui
