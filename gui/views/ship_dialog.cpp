// The dialog opens at once, from the pending changes alone. The plan, which has the findings and the diffs of code, is
// worked out on another thread, and again after each change of the ticks.
#include "app/pending_ship.h"
#include "app/ship.h"
#include "base/encoding.h"
#include "base/text.h"
#include "state/project.h"
#include "state/set_command.h"
#include "views/views.h"
#include "widgets/access_keys.h"
#include "widgets/change_list.h"
#include "widgets/controls.h"
#include "widgets/frame_timer.h"
#include "widgets/plan_review.h"

namespace lupatch::gui {
namespace {

constexpr double kSecondsBetweenLooksAtThePlan = 0.05;

class ShipDialog final : public Dialog {
public:
    ShipDialog(Editor& editor, const Session& session, ShipRequest request)
        : Dialog("Ship", 76), editor_(editor), pending_(session), request_(std::move(request)) {
        changes_.show(pending_.report(), pending_.tickCount());
    }

    void draw() override {
        editor_.attempt([this] { planning_.poll(); });
        const bool usedButton = changes_.drawTickButtons("copy", "copies");
        if (changes_.draw(heightForList(changes_.wantedHeight()), hasKeys()) || usedButton) {
            planning_.cancel();
            copied_ = false;
        }
        if (!problem_.empty()) wrapped(problem_, palette().error);
        review_.drawWarnings();
        review_.drawDestination(editor_.dialogs);
        if (editor_.project() && review_.delivery().writesIntoGame()) {
            ImGui::SameLine(0, em(2));
            keyCheckbox("Sa&ve into my mod", savesProject_);
            tip("Afterwards, move all your edits into " + printable(editor_.project()->folder));
        }
        ImGui::Separator();
        drawButtons();
        if (planning_.isRunning() || !isPlanned()) requestFrameIn(kSecondsBetweenLooksAtThePlan);
    }

private:
    bool isPlanned() const { return plannedTicks_ == changes_.ticks(); }

    /// The work reads only what never changes. Its result is taken over on the window's thread.
    Task::Work planningWork() {
        return [this, ticks = changes_.ticks()](const Feedback& feedback) -> Task::Finish {
            std::shared_ptr<Plan> plan;
            std::optional<ChangeReport> report;
            std::string problem;
            try {
                plan = std::make_shared<Plan>(pending_.plan(ticks, feedback));
                if (!pending_.hasOnlyValues()) report = pending_.report(plan->effects);
            } catch (const Error& error) {
                problem = error.what();
            }
            return [=, this, uneven = pending_.leftUneven(ticks)](const std::vector<std::string>& /*warnings*/) {
                if (report) changes_.update(*report);
                plannedTicks_ = ticks;
                plan_ = plan;
                problem_ = problem;
                showPlan(uneven);
            };
        };
    }

    void showPlan(const std::vector<std::string>& uneven) {
        std::vector<std::string> further;
        if (!uneven.empty())
            further.push_back("the copies of " + listSome(uneven, 3) +
                              " would differ. The game may load any of them, so the change may not show");
        const Plan none;
        review_.show(plan_ ? *plan_ : none, further);
        changes_.mark(review_.namesWithFindings());
    }

    bool canShip() const { return plan_ && review_.isReady(); }

    void drawButtons() {
        const bool isReady = changes_.total().ticked != 0 && (isPlanned() ? canShip() : review_.hasDestination());
        std::optional<bool> plays;
        if (request_.playsAtOnce ? keyButton("&Ship", isReady) : confirmButton("Ship", isReady)) plays = false;
        if (request_.play) {
            ImGui::SameLine();
            const bool canPlay = isReady && review_.delivery().writesIntoGame();
            if (request_.playsAtOnce ? confirmButton("Ship and play", canPlay) : keyButton("Ship and &play", canPlay))
                plays = true;
        }
        ImGui::SameLine();
        cancelButton();
        ImGui::SameLine(0, em(2));
        if (keyButton("&Copy as a command", changes_.total().ticked != 0 && pending_.hasOnlyValues())) copyCommand();
        if (!pending_.hasOnlyValues()) tip("One command can only hold values");
        ImGui::SameLine();
        isPlanned() ? faint(copied_ ? "Copied." : "")
                    : text("Checking the changes. Ship waits for that.", palette().pending);

        if (plays) {
            close();
            defer([this, thenPlays = *plays] { shipOncePlanned(thenPlays); });
        } else if (!isPlanned() && !planning_.isRunning() && !isNew()) {
            planning_.start({}, true, planningWork());
        }
    }

    void copyCommand() {
        ImGui::SetClipboardText(
            setCommand(pending_.game(), pending_.ticked(changes_.ticks()), review_.flags()).c_str());
        copied_ = true;
    }

    /// Enter may come before the plan. The dialog then comes back only if something stands in the way.
    void shipOncePlanned(bool plays) {
        if (isPlanned()) return ship(plays);
        planning_.cancel();
        const auto work = [this, plays, self = shared_from_this(), plan = planningWork()](const Feedback& feedback) {
            return [this, plays, self, takePlan = plan(feedback)](const std::vector<std::string>& warnings) {
                takePlan(warnings);
                if (canShip()) return ship(plays);
                editor_.dialogs.open(self);
            };
        };
        editor_.task.start("Shipping", false, work);
    }

    void ship(bool plays) {
        const bool holdsBack = changes_.total().ticked != changes_.total().all;
        const bool isIntoGame = review_.delivery().writesIntoGame();
        AroundDelivery around{holdsBack ? " Unticked edits are still pending." : "", isIntoGame,
                              isIntoGame && pending_.shipsModChoices(changes_.ticks()),
                              plays ? request_.play : nullptr};
        // After a quick Enter the findings have hardly been on the screen, so they stay there.
        if (const size_t count = plan_->effects.findings.size(); count != 0) {
            around.remark += fmt::format(" See the {} about it.", counted(count, "finding"));
            editor_.wantsFindingsShown = true;
        }
        if (editor_.project() && isIntoGame && savesProject_)
            around.afterwards = [&editor = editor_, then = plays ? request_.play : request_.afterSaving] {
                saveProject(editor, then, editor.status().text);
            };
        editor_.deliver(plan_, review_.delivery(), around);
    }

    Editor& editor_;
    const PendingShip pending_;
    ShipRequest request_;
    bool savesProject_ = request_.afterSaving || !pending_.ticked(Ticks(pending_.tickCount(), true)).layer().empty();
    ChangeList changes_;
    PlanReview review_;
    bool copied_ = false;
    /// The ticks that the plan and the problem are about.
    std::optional<Ticks> plannedTicks_;
    /// Null if those changes cannot be shipped, for the reason in `problem_`.
    std::shared_ptr<Plan> plan_;
    std::string problem_;
    /// Last, so that its thread ends before anything that it reads.
    Task planning_{[] {}};
};

}  // namespace

void openShipDialog(Editor& editor, ShipRequest request) {
    if (!editor.finishTyping()) return;
    if (const WorkspacePointer workspace = editor.session->workspace(); editor.session->pendingCount() == 0) {
        if (!workspace->replaced().names.empty()) {
            return offerPlan(
                editor, "Apply", "Put your mods and edits into the updated files?",
                [workspace](const Feedback& feedback) { return planShip(workspace, {}, "reapply", feedback); });
        }
        if (editor.project()) return saveProject(editor);
        return editor.note("Nothing to ship yet. Choose a cell and type a new value.");
    }
    editor.dialogs.open(std::make_shared<ShipDialog>(editor, *editor.session, std::move(request)));
}

}  // namespace lupatch::gui
