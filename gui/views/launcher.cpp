#include "views/launcher.h"

#include "base/encoding.h"
#include "base/text.h"
#include "game/script_text.h"
#include "views/views.h"
#include "widgets/controls.h"
#include "widgets/path_picker.h"

namespace lupatch::gui {
namespace {

class ScriptErrorsDialog final : public Dialog {
public:
    ScriptErrorsDialog(Editor& editor, std::shared_ptr<std::vector<ScriptError>> errors)
        : Dialog("Errors in the game's scripts", 50), editor_(editor), errors_(std::move(errors)) {}

    void draw() override {
        pane("errors", {0, heightForList(em(16))}, true, [&] {
            for (const ScriptError& error : *errors_) drawError(error);
        });
        cancelButton("Close");
    }

private:
    void drawError(const ScriptError& error) {
        ImGui::PushID(&error);
        wrapped(error.heading(), palette().error);
        wrapped(error.message);
        if (!error.script.empty() && ImGui::SmallButton("Show the script"))
            defer([this, name = error.script] { show(name); });
        ImGui::Separator();
        ImGui::PopID();
    }

    void show(const std::string& script) {
        editor_.destination = ToCode{keyOf(findScript(editor_.session->game(), script)[0].copies[0])};
        close();
    }

    Editor& editor_;
    std::shared_ptr<std::vector<ScriptError>> errors_;
};

}  // namespace

void Launcher::ship() {
    openShipDialog(editor_, {[this] { play(); }});
}

void Launcher::shipAndPlay(const LaunchChoice& choice) {
    if (!editor_.finishTyping()) return;
    if (editor_.session->pendingCount() == 0) return play(choice);
    const auto thenPlay = [this, choice] { play(choice); };
    openShipDialog(editor_, {thenPlay, true});
}

void Launcher::chooseEmulator() {
    pickPath(editor_.dialogs, {"Choose the emulator"},
             [this](const fs::path& program) { shipAndPlay({pathText(program)}); });
}

void Launcher::play(const LaunchChoice& choice) {
    const Scope& scope = editor_.session->game().scope();
    const Launch launch = findLaunch(scope, choice);
    if (launch.starter == Starter::None) {
        const std::string why = launch.program.empty() ? "No PC port of the game was found beside it."
                                                       : printable(pathText(launch.program)) + " is gone.";
        return editor_.dialogs.ask("Which program starts the game?",
                                   why + " Choose an emulator, such as Xenia. lupatch remembers it for this game.",
                                   {{"Choose...", [this] { chooseEmulator(); }}}, true);
    }
    std::vector<std::string> warnings;
    const Feedback feedback{.warn = [&](const std::string& warning) { warnings.push_back(warning); }};
    running_.emplace(startGame(launch, editor_.session->workspace().get(), feedback));
    title_ = launch.title();
    startedGame_ = scope.path();
    editor_.report("Started " + title_ + ".");
    if (!warnings.empty()) editor_.dialogs.tell("Please note", join(warnings, "\n\n"));
}

bool Launcher::watch() {
    if (!running_ || !editor_.session || editor_.task.isRunning()) return false;
    const std::optional<int> exitCode = running_->exitCode();
    const bool isStillOpen = editor_.session->game().scope().path() == startedGame_;
    std::vector<ScriptError> errors;
    editor_.attempt([&] { errors = running_->newErrors(isStillOpen ? editor_.session->workspace().get() : nullptr); });
    if (exitCode) {
        running_.reset();
        *exitCode == 0 ? editor_.report(title_ + " has ended.")
                       : editor_.complain(fmt::format("{} ended with exit code {}.", title_, *exitCode));
    }
    if (errors.empty()) return exitCode.has_value();
    std::shared_ptr<std::vector<ScriptError>> shown = shownErrors_.lock();
    if (!shown) {
        shownErrors_ = shown = std::make_shared<std::vector<ScriptError>>();
        editor_.dialogs.open(std::make_shared<ScriptErrorsDialog>(editor_, shown));
    }
    shown->insert(shown->end(), errors.begin(), errors.end());
    return true;
}

}  // namespace lupatch::gui
