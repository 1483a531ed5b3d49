// The dialogs that add and remove rows, and give a level its own value.
#include "base/encoding.h"
#include "base/text.h"
#include "lua/tables/records.h"
#include "tables/names.h"
#include "views/views.h"
#include "widgets/controls.h"

namespace lupatch::gui {
namespace {

/// What the user has typed into a dialog's fields comes to these edits, and then the cursor goes to that cell.
struct RowEdits {
    std::vector<Assignment> edits;
    std::string cell;
};

class RowDialog final : public Dialog {
public:
    using MakeEdits = std::function<RowEdits(const std::vector<std::string>& typed)>;

    RowDialog(Editor& editor, std::string itsTitle, std::string explanation, std::vector<std::string> labels,
              MakeEdits makeEdits)
        : Dialog(std::move(itsTitle), 36),
          editor_(editor),
          explanation_(std::move(explanation)),
          labels_(std::move(labels)),
          typed_(labels_.size()),
          makeEdits_(std::move(makeEdits)) {}

    void draw() override {
        wrapped(explanation_, palette().faint);
        ImGui::PushItemWidth(-em(6));
        if (isNew() && !labels_.empty()) ImGui::SetKeyboardFocusHere();
        for (size_t i = 0; i < labels_.size(); ++i) ImGui::InputText(labels_[i].c_str(), &typed_[i]);
        ImGui::PopItemWidth();
        if (confirmButton("OK", std::ranges::count(typed_, "") == 0)) defer([this] { apply(); });
        ImGui::SameLine();
        cancelButton();
    }

private:
    void apply() {
        RowEdits made = makeEdits_(typed_);
        editor_.note(listSome(editor_.session->edit(std::move(made.edits)), 2));
        close();
        if (findCell(editor_.session->game(), made.cell)) editor_.destination = ToCell{made.cell};
    }

    Editor& editor_;
    std::string explanation_;
    std::vector<std::string> labels_;
    std::vector<std::string> typed_;
    MakeEdits makeEdits_;
};

}  // namespace

void openRowDialog(Editor& editor, const Cell& cell, RowAction action) {
    if (!editor.finishTyping()) return;
    const std::string table = cell.table->name;
    const std::string row = cell.row->name;
    const std::string base = cell.row->base ? cell.table->rows[*cell.row->base].name : row;
    const std::string column = cell.heading().name;
    const auto open = [&](const std::string& title, std::string explanation, std::vector<std::string> labels,
                          RowDialog::MakeEdits make) {
        editor.dialogs.open(std::make_shared<RowDialog>(editor, printable(title), std::move(explanation),
                                                        std::move(labels), std::move(make)));
    };
    switch (action) {
        case RowAction::Duplicate:
            return open("Duplicate " + base, "The copy gets its own key, variable and game text.",
                        {cell.row->hasKey ? "Key" : "Number"}, [=](const std::vector<std::string>& typed) {
                            return RowEdits{{Assignment::addingRow(table, typed[0], base)},
                                            join({table, tableWord(typed[0]), column}, ".")};
                        });
        case RowAction::Remove:
            return open("Remove " + row, "The row goes from every copy of its script, with all that levels set for it.",
                        {}, [=](const std::vector<std::string>& /*typed*/) {
                            return RowEdits{{Assignment::removingRow(table, row)}, {}};
                        });
        case RowAction::SetInLevel:
            return open("Own value in a level",
                        printable(fmt::format("The {} of {} in one level, such as ep3_story.", column, base)),
                        {"Level", "Value"}, [=](const std::vector<std::string>& typed) {
                            const std::string name = join({table, base, typed[0], column}, ".");
                            return RowEdits{{{name, NewValue(typed[1])}}, name};
                        });
    }
}

void openEditsWithRows(Editor& editor, std::vector<Assignment> edits, const std::vector<std::string>& notes) {
    std::vector<std::string> lines;
    for (const Assignment& edit : edits) lines.push_back(printable(edit.line()));
    editor.dialogs.open(std::make_shared<RowDialog>(
        editor, "Import a sheet", fmt::format("{}. {}", listSome(lines, 20), listSome(notes, 4)),
        std::vector<std::string>(), [edits = std::move(edits)](const std::vector<std::string>& /*typed*/) {
            return RowEdits{edits, {}};
        }));
}

}  // namespace lupatch::gui
