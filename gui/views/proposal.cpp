// Dialogs that show many edits before they become pending.
#include "base/text.h"
#include "views/views.h"
#include "widgets/controls.h"

namespace lupatch::gui {
namespace {

class Proposal : public Dialog {
public:
    Proposal(Session& session, std::string itsTitle) : Dialog(std::move(itsTitle), 44), session_(session) {}

    void propose(Edits edits, std::vector<std::string> notes) {
        rows_.clear();

        const std::vector<Change> proposed = edits.changes(session_.game());
        std::set<std::tuple<std::string_view, std::string, std::string>> seen;
        for (const auto* changes : {&proposed, &session_.changes()}) {
            for (const Change& change : *changes) {
                const Row row{change.copy.use->name, session_.edits().valueOf(change.copy).text(),
                              edits.valueOf(change.copy).text()};
                if (row.before != row.after && seen.emplace(row.name, row.before, row.after).second)
                    rows_.push_back(row);
            }
        }
        edits_ = std::move(edits);
        notes_ = std::move(notes);
    }

    void draw() override {
        if (beginTable("preview", {{"Name", -1}, {"Now", 7}, {"New", 7}}, em(17))) {
            forVisibleRows(rows_.size(), [&](size_t row) {
                ImGui::TableNextRow();
                cellText(rows_[row].name);
                cellText(rows_[row].before, palette().faint);
                cellText(rows_[row].after, palette().pending);
            });
            ImGui::EndTable();
        }
        for (const std::string& note : notes_) wrapped(note, palette().error);
        if (rows_.empty() && notes_.empty()) faint("Nothing would change.");
        if (confirmButton("Make these edits", !rows_.empty())) {
            session_.commit(edits_);
            close();
        }
        ImGui::SameLine();
        cancelButton();
    }

protected:
    Session& session() const { return session_; }

private:
    struct Row {
        std::string_view name;
        std::string before;
        std::string after;
    };

    Session& session_;
    Edits edits_;
    std::vector<Row> rows_;
    std::vector<std::string> notes_;
};

class MassEdit final : public Proposal {
public:
    MassEdit(Session& open, Selection values)
        : Proposal(open, fmt::format("Mass edit of {} selected", values.size())), values_(std::move(values)) {
        evaluate();
    }

    void draw() override {
        faint("A number, or arithmetic on old and original, such as round(old * 1.5)");
        if (isNew()) ImGui::SetKeyboardFocusHere();
        ImGui::SetNextItemWidth(-FLT_MIN);
        if (ImGui::InputText("##expression", &expression_, ImGuiInputTextFlags_AutoSelectAll)) evaluate();
        if (ImGui::Checkbox("Let the kind change", &retype_)) evaluate();
        Proposal::draw();
    }

private:
    void evaluate() {
        try {
            propose(session().editsSetting(values_, Expression(expression_), retype_), {});
        } catch (const Error& error) {
            propose(session().edits(),
                    {replaceAll(error.what(), "--retype to make it a decimal", "let the kind change")});
        }
    }

    Selection values_;
    std::string expression_ = "old * 2";
    bool retype_ = false;
};

}  // namespace

void openMassEdit(Editor& editor) {
    if (editor.cell.finish(*editor.session) && editor.list.selectedCount() != 0)
        editor.dialogs.open(std::make_shared<MassEdit>(*editor.session, editor.list.selection()));
}

void openProposal(Editor& editor, std::string title, Edits edits, std::vector<std::string> notes) {
    const auto proposal = std::make_shared<Proposal>(*editor.session, std::move(title));
    proposal->propose(std::move(edits), std::move(notes));
    editor.dialogs.open(proposal);
}

}  // namespace lupatch::gui
