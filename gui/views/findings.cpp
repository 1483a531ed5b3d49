#include "base/encoding.h"
#include "views/views.h"
#include "widgets/controls.h"
#include "widgets/finding_look.h"

namespace lupatch::gui {

void drawFindings(Editor& editor) {
    const Session& session = *editor.session;
    for (const Problem& problem : session.game().problems())
        wrapped("Unreadable: " + printable(problem.file + ": " + problem.cause), palette().error);
    if (session.findings().empty() && session.game().problems().empty()) faint("The rules make sense.");
    forVisibleRows(session.findings().size(), [&](size_t row) {
        const score::Finding& finding = session.findings()[row];
        const bool clicked =
            selectable(labelled(gravityOf(finding), finding.text), false, 0, colourOf(gravityOf(finding)));
        if (clicked && !finding.cells.empty()) editor.destination = ToCell{finding.cells[0]};
        if (clicked && finding.code)
            editor.destination = ToCode{finding.code->key, std::nullopt, finding.code->lineInScript};
    });
}

}  // namespace lupatch::gui
