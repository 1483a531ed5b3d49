// Shows what an undo, a restore or a change to the list of mods would do, before it is done.
#include "views/views.h"
#include "widgets/change_list.h"
#include "widgets/controls.h"
#include "widgets/plan_review.h"

namespace lupatch::gui {
namespace {

class PlanDialog final : public Dialog {
public:
    PlanDialog(Editor& editor, std::string verb, std::string question, std::shared_ptr<Plan> plan)
        : Dialog(std::move(question), 76), editor_(editor), verb_(std::move(verb)), plan_(std::move(plan)) {
        const Game& game = editor.session->workspace()->game();
        const std::optional<HistoryStep>& step = plan_->step;
        changes_.show(step ? reportOfShip(game, step->ship.record, step->isUndo)
                           : reportOfEffects(game, plan_->effects));
        review_.show(*plan_);
        changes_.mark(review_.namesWithFindings());
    }

    void draw() override {
        changes_.draw(heightForList(changes_.wantedHeight()), hasKeys());
        review_.drawWarnings();
        // Going back in the history brings back exact bytes, and only into the game.
        if (plan_->workspace) review_.drawDestination(editor_.dialogs);
        ImGui::Separator();
        if (confirmButton(verb_.c_str(), review_.isReady())) {
            close();
            defer([this] { editor_.deliver(plan_, review_.delivery()); });
        }
        ImGui::SameLine();
        cancelButton();
    }

private:
    Editor& editor_;
    std::string verb_;
    std::shared_ptr<Plan> plan_;
    ChangeList changes_;
    PlanReview review_;
};

}  // namespace

void offerPlan(Editor& editor, const std::string& verb, const std::string& question,
               const std::function<Plan(const Feedback&)>& makePlan) {
    editor.task.start("Working out the changes", true, [=, &editor](const Feedback& feedback) -> Task::Finish {
        return [=, &editor,
                plan = std::make_shared<Plan>(makePlan(feedback))](const std::vector<std::string>& /*warnings*/) {
            editor.dialogs.open(std::make_shared<PlanDialog>(editor, verb, question, plan));
        };
    });
}

}  // namespace lupatch::gui
