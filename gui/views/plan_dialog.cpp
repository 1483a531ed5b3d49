// Shows what an undo, a restore or the removal of a mod would do, before it is done.
#include "base/text.h"
#include "views/views.h"
#include "widgets/controls.h"
#include "widgets/effects_view.h"

namespace lupatch::gui {
namespace {

class PlanDialog final : public Dialog {
public:
    PlanDialog(Editor& editor, std::string verb, std::string question, std::shared_ptr<Plan> plan)
        : Dialog(std::move(question), 50), editor_(editor), verb_(std::move(verb)), plan_(std::move(plan)) {
        if (const std::optional<HistoryStep>& step = plan_->step) {
            effects_.show(step->ship.record, step->isUndo);
        } else {
            effects_.show(plan_->effects);
        }
    }

    void draw() override {
        effects_.draw(14);
        const std::vector<std::string> files = plan_->fileNames();
        wrapped(files.empty() ? "No file changes."
                              : fmt::format("This writes {}: {}.", counted(files.size(), "file"), listSome(files)));
        const bool ready = drawPlanWarnings(*plan_, delivery_.force, delivery_.skipUnreadable);
        if (confirmButton(verb_.c_str(), ready)) {
            close();
            defer([this] { editor_.deliver(plan_, delivery_); });
        }
        ImGui::SameLine();
        cancelButton();
    }

private:
    Editor& editor_;
    std::string verb_;
    std::shared_ptr<Plan> plan_;
    EffectsView effects_;
    Delivery delivery_;
};

}  // namespace

void offerPlan(Editor& editor, const std::string& verb, const std::string& question,
               const std::function<Plan(const Feedback&)>& makePlan) {
    editor.task.start(question, true, [=, &editor](const Feedback& feedback) -> Task::Finish {
        return [=, &editor,
                plan = std::make_shared<Plan>(makePlan(feedback))](const std::vector<std::string>& /*warnings*/) {
            editor.dialogs.open(std::make_shared<PlanDialog>(editor, verb, question, plan));
        };
    });
}

}  // namespace lupatch::gui
