// Dialogs that show many edits before they become pending.
#include "base/encoding.h"
#include "base/text.h"
#include "state/grid_edits.h"
#include "views/views.h"
#include "widgets/controls.h"

namespace lupatch::gui {
namespace {

struct ProposedRow {
    std::string name;
    std::string before;
    /// The new value, or why there is none.
    std::string after;
    InputOutcome::Result result = InputOutcome::Result::Changed;
};

void drawProposedRows(const std::vector<ProposedRow>& rows) {
    if (!beginTable("preview", {{"Name", -0.9F}, {"Now", -0.35F}, {"New", -1.5F}}, em(15))) return;
    forVisibleRows(rows.size(), [&](size_t i) {
        const ProposedRow& row = rows[i];
        const ImVec4 unlessChanged = row.result == InputOutcome::Result::Refused ? palette().error : palette().faint;
        ImGui::TableNextRow();
        cellText(printable(row.name), row.result == InputOutcome::Result::Refused ? palette().error : plainColour());
        cellText(printable(row.before), palette().faint);
        cellText(printable(row.after), row.result == InputOutcome::Result::Changed ? palette().pending : unlessChanged);
    });
    ImGui::EndTable();
}

class Proposal final : public Dialog {
public:
    Proposal(Session& session, std::string itsTitle, Edits edits, std::vector<std::string> notes)
        : Dialog(std::move(itsTitle), 62), session_(session), edits_(std::move(edits)), notes_(std::move(notes)) {
        std::set<std::tuple<std::string, std::string, std::string>> seen;
        for (const Copy& copy : edits_.copiesThatDiffer(session.game(), session.edits())) {
            const ProposedRow row{session.game().tables().cellOf(copy).name(), shownText(copy, session.edits()),
                                  shownText(copy, edits_)};
            if (seen.emplace(row.name, row.before, row.after).second) rows_.push_back(row);
        }
    }

    void draw() override {
        drawProposedRows(rows_);
        if (!notes_.empty()) wrapped(listSome(notes_, 4), palette().error);
        faint(rows_.empty() ? "Nothing would change." : counted(rows_.size(), "value") + " would change.");
        if (confirmButton("Make these edits", !rows_.empty())) {
            session_.commit(edits_);
            close();
        }
        ImGui::SameLine();
        cancelButton();
    }

private:
    Session& session_;
    Edits edits_;
    std::vector<std::string> notes_;
    std::vector<ProposedRow> rows_;
};

class MassEdit final : public Dialog {
public:
    MassEdit(Session& session, GridEdit edit)
        : Dialog("Mass edit of " + counted(edit.inputs.size(), "cell"), 62), session_(session), edit_(std::move(edit)) {
        const bool isForNumbers = edit_.options.meantFor.value_or(DatumType::Number) == DatumType::Number;
        if (isForNumbers) typed_ = "old * 2";
        evaluate();
    }

    void draw() override {
        faint("A value, or for numbers a formula such as +50%, old * 1.5 or original + 10");
        if (isNew()) ImGui::SetKeyboardFocusHere();
        ImGui::SetNextItemWidth(-FLT_MIN);
        bool changed = ImGui::InputText("##expression", &typed_, ImGuiInputTextFlags_AutoSelectAll);
        changed = ImGui::Checkbox("Round fractions to whole numbers", &edit_.options.rounds) || changed;
        ImGui::SameLine();
        changed = ImGui::Checkbox("Let the kind change", &edit_.options.retypes) || changed;
        drawProposedRows(rows_);
        wrapped(summary_, trial_.firstRefused() ? palette().error : plainColour());
        if (confirmButton("Make these edits", !trial_.firstRefused() && trial_.edits != session_.edits())) {
            session_.commit(trial_.edits);
            close();
        }
        ImGui::SameLine();
        if (std::ranges::count(trial_.outcomes, Remedy::Retype, &InputOutcome::remedy) != 0) {
            if (button("Round them")) changed = edit_.options.rounds = true;
            ImGui::SameLine();
        }
        cancelButton();
        if (changed) evaluate();
    }

private:
    void evaluate() {
        for (Input& input : edit_.inputs) input.text = typed_;
        trial_ = tryInputs(session_, edit_.inputs, edit_.options);
        summary_ = trial_.summary();
        rows_.clear();
        for (size_t i = 0; i < edit_.inputs.size(); ++i) {
            const Cell& cell = edit_.inputs[i].cell;
            const InputOutcome& outcome = trial_.outcomes[i];
            const auto shownWith = [&](const Edits& edits) {
                return cell.copies().empty() ? "" : shownText(leadingCopy(cell.copies(), edits), edits);
            };
            rows_.push_back({cell.name(), shownWith(session_.edits()),
                             outcome.why.empty() ? shownWith(trial_.edits) : outcome.why, outcome.result});
        }
        // What needs the user's attention comes first, and what is left alone comes last.
        std::ranges::stable_sort(rows_, {}, [](const ProposedRow& row) {
            return row.result == InputOutcome::Result::Refused ? -1 : static_cast<int>(row.result);
        });
    }

    Session& session_;
    GridEdit edit_;
    std::string typed_;
    Trial trial_;
    std::string summary_;
    std::vector<ProposedRow> rows_;
};

}  // namespace

void openMassEdit(Editor& editor, const TableGrid& grid) {
    if (editor.finishTyping() && grid.hasCells())
        editor.dialogs.open(std::make_shared<MassEdit>(*editor.session, editTyping(grid, "")));
}

void openProposal(Editor& editor, std::string title, Edits edits, std::vector<std::string> notes) {
    editor.dialogs.open(
        std::make_shared<Proposal>(*editor.session, std::move(title), std::move(edits), std::move(notes)));
}

}  // namespace lupatch::gui
