// Shows what mods would do to the game, and asks about their conflicts, before any of them is applied.
#include "app/apply_mods.h"

#include "base/encoding.h"
#include "base/text.h"
#include "mods/mod_file.h"
#include "views/cell_look.h"
#include "views/views.h"
#include "widgets/access_keys.h"
#include "widgets/change_list.h"
#include "widgets/controls.h"
#include "widgets/path_picker.h"
#include "widgets/plan_review.h"

namespace lupatch::gui {
namespace {

constexpr size_t kModsDescribed = 3;
constexpr size_t kDescriptionShown = 300;

class ApplyModsDialog final : public Dialog {
public:
    explicit ApplyModsDialog(Editor& editor) : Dialog("Apply mods", 76), editor_(editor) {}

    /// Works in the background, and changes nothing if a mod is refused. A dialog with no mod yet opens afterwards.
    void replan(const std::vector<fs::path>& newFiles, const Preferences& sides) {
        const auto work = [=, this, self = shared_from_this(), known = given_,
                           workspace = editor_.session->workspace()](const Feedback& feedback) -> Task::Finish {
            GivenMods given = known;
            for (const fs::path& file : newFiles) given.read(file);
            const ModsPlan planned = planApplyingMods(workspace, given, sides, feedback);
            return [=, this](const std::vector<std::string>& /*warnings*/) {
                if (given_.mods.empty()) editor_.dialogs.open(self);
                given_ = given;
                sides_ = sides;
                show(workspace->game(), planned);
            };
        };
        editor_.task.start("Working out what the mods do", true, work);
    }

    void draw() override {
        drawMods();
        if (hasKeys() && pressed(ImGuiKey_Tab)) isInConflicts_ = !isInConflicts_ && !planned_.conflicts.empty();
        changes_.draw(heightForList(changes_.wantedHeight()), hasKeys() && !isInConflicts_);
        if (!planned_.conflicts.empty()) drawConflicts();
        review_.drawWarnings();
        if (!planned_.mismatches.empty()) keyCheckbox("Apply &what fits of a mod for another edition", takesWhatFits_);
        review_.drawDestination(editor_.dialogs);
        ImGui::Separator();
        const bool isAnswered = isEachSideChosen() && (planned_.mismatches.empty() || takesWhatFits_);
        if (confirmButton("Apply and ship", isAnswered && review_.isReady())) {
            close();
            defer([this] { editor_.deliver(std::make_shared<Plan>(planned_.plan), review_.delivery()); });
        }
        ImGui::SameLine();
        cancelButton();
        ImGui::SameLine(0, em(2));
        const auto add = [this](const fs::path& path) { replan({path}, {}); };
        if (keyButton("&Add a file...")) pickPath(editor_.dialogs, {"Add a mod"}, add);
        ImGui::SameLine();
        if (keyButton("Add a source &folder..."))
            pickPath(editor_.dialogs, {"Add a mod's source folder", PathRequest::Want::Folder}, add);
    }

private:
    void show(const Game& game, const ModsPlan& planned) {
        planned_ = planned;
        std::vector<std::string> mismatches;
        for (const std::string& mismatch : planned.mismatches) mismatches.push_back("does not fit: " + mismatch);
        changes_.show(reportOfEffects(game, planned.plan.effects));
        review_.show(planned.plan, mismatches);
        changes_.mark(review_.namesWithFindings());
    }

    bool isEachSideChosen() const {
        return std::ranges::all_of(planned_.conflicts,
                                   [&](const Conflict& one) { return sides_.sideOf(one.name).has_value(); });
    }

    void changeSideOf(const Conflict& conflict) {
        Preferences sides = sides_;
        sides.sides.emplace_back(lowerCase(conflict.name),
                                 sides_.sideOf(conflict.name) == Prefer::New ? Prefer::Current : Prefer::New);
        defer([this, sides] { replan({}, sides); });
    }

    void drawMods() const {
        std::vector<std::string> titles;
        for (const Mod& mod : given_.mods) {
            titles.push_back(mod.name + (mod.version.empty() ? "" : " " + mod.version) +
                             (mod.author.empty() ? "" : " by " + mod.author));
        }
        if (given_.mods.size() > kModsDescribed) return wrapped(listSome(titles, 12), palette().accent);
        for (size_t i = 0; i < given_.mods.size(); ++i) {
            text(titles[i], palette().accent);
            ImGui::SameLine();
            const std::string description = replaceAll(given_.mods[i].description, "\n", " ");
            wrapped(description.substr(0, description.find(' ', kDescriptionShown)), palette().faint);
        }
    }

    void drawConflicts() {
        const std::vector<Conflict>& conflicts = planned_.conflicts;
        ImGui::AlignTextToFramePadding();
        text(counted(conflicts.size(), "conflict") + (isEachSideChosen() ? ":" : ". Choose a side:"),
             isEachSideChosen() ? plainColour() : palette().error);
        for (const Prefer side : {Prefer::Current, Prefer::New}) {
            ImGui::SameLine();
            if (keyRadio(side == Prefer::New ? "Take the &new mod's" : "&Keep what is there",
                         sides_.sides.size() == 1 && sides_.sideOf("") == side))
                defer([this, side] { replan({}, {{{"*", side}}}); });
        }
        ImGui::SameLine(0, em(2));
        faint("Tab moves between the lists. Space or a click changes one side.");
        if (hasKeys() && isInConflicts_) conflictCursor_.takeKeys(conflicts.size());
        if (hasKeys() && isInConflicts_ && pressed(ImGuiKey_Space))
            changeSideOf(conflicts.at(std::min(conflictCursor_.row(), conflicts.size() - 1)));
        const float rowHeight = em(1) + 2 * ImGui::GetStyle().CellPadding.y;
        const float rows = std::min(static_cast<float>(conflicts.size()), 4.5F) + 1.2F;
        if (!beginTable("conflicts", {{"Conflict", -1.5F}, {"Now", -1}, {"From", -0.8F}, {"Wanted", -1}, {"By", -0.8F}},
                        rows * rowHeight))
            return;
        conflictCursor_.scrollIntoView(rowHeight, rowHeight);
        const auto oneLine = [](const std::string& lines) { return printable(replaceAll(lines, "\n", " ")); };
        forVisibleRows(conflicts.size(), [&](size_t row) {
            const Conflict& conflict = conflicts[row];
            ImGui::TableNextRow();
            if (isInConflicts_ && row == conflictCursor_.row())
                ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg1, ImGui::GetColorU32(ImGuiCol_Header));
            ImGui::TableNextColumn();
            if (selectable(printable(conflict.name), false,
                           ImGuiSelectableFlags_SpanAllColumns | ImGuiSelectableFlags_DontClosePopups))
                changeSideOf(conflict);
            if (!conflict.cause.empty()) tip(printableLines(conflict.text()));
            cellText(oneLine(conflict.current),
                     sides_.sideOf(conflict.name) == Prefer::Current ? palette().shipped : plainColour());
            cellText(printable(conflict.holder), palette().faint);
            cellText(oneLine(conflict.wanted),
                     sides_.sideOf(conflict.name) == Prefer::New ? palette().shipped : plainColour());
            cellText(printable(conflict.mod), palette().faint);
        });
        ImGui::EndTable();
    }

    Editor& editor_;
    GivenMods given_;
    ModsPlan planned_;
    ChangeList changes_;
    PlanReview review_;
    Preferences sides_;
    bool takesWhatFits_ = false;
    ListCursor conflictCursor_;
    bool isInConflicts_ = false;
};

}  // namespace

void openApplyMods(Editor& editor, const std::vector<fs::path>& files) {
    if (editor.finishTyping()) std::make_shared<ApplyModsDialog>(editor)->replan(files, {});
}

}  // namespace lupatch::gui
