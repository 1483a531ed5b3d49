#include "state/editor.h"

#include <imgui.h>

#include "base/encoding.h"
#include "base/text.h"
#include "game/load.h"
#include "play/extract.h"
#include "sample_games.h"

namespace lupatch::gui {

Editor::Editor(std::function<void()> wake) : task(std::move(wake)) {
    try {
        settings = Settings::load();
    } catch (const Error& error) {
        keepsSettings_ = false;
        status = fmt::format("Settings are not used or saved. {}", error.what());
    }
}

void Editor::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        if (error.remedy() == Remedy::Extract) {
            openedImage = toPath(error.subject());
        } else {
            dialogs.tell("That did not work", error.what());
        }
    }
}

void Editor::saveSettings() {
    try {
        if (keepsSettings_) settings.save();
    } catch (const Error& error) {
        status = fmt::format("Settings are not saved. {}", error.what());
    }
}

std::string Editor::title() const {
    if (!session) return "lupatch";
    const std::string pending =
        session->pendingCount() == 0 ? "" : fmt::format(" ({} pending)", session->pendingCount());
    return "lupatch - " + printable(pathText(session->game().scope().path().filename())) + pending;
}

bool Editor::takesKeys() const {
    return !dialogs.isOpen() && !task.isRunning() && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

void Editor::afterAsking(const std::function<void()>& proceed) {
    finishTyping();
    if (!session || !typing.hasUntakenCode()) return afterAskingAboutEdits(proceed);
    dialogs.ask("Some code was not taken", "Code that does not compile cannot be kept, and would be lost.",
                {{"Lose it", [this, proceed] { afterAskingAboutEdits(proceed); }}});
}

void Editor::afterAskingAboutEdits(const std::function<void()>& proceed) {
    if (!session || session->pendingCount() == 0) return proceed();
    const auto discard = [this, proceed] {
        session->discard();
        keepDraft();
        proceed();
    };
    std::vector<Dialogs::Choice> choices = {{"Discard", discard}};
    if (keepsDraft_)
        choices.insert(choices.begin(), {"Keep for next time", [this, proceed] {
                                             keepDraft();
                                             drafts_.wait();
                                             keepDraft();
                                             if (keepsDraft_) proceed();
                                         }});
    dialogs.ask("Edits are pending", counted(session->pendingCount(), "edit has", "edits have") + " not been shipped.",
                choices);
}

void Editor::quit() {
    afterAsking([this] { hasQuit_ = true; });
}

void Editor::open(const fs::path& path) {
    afterAsking([this, path] { load([path] { return path; }, std::nullopt, {}); });
}

void Editor::openSample() {
    const auto where = [] {
        fs::path folder = configFolder().value_or(fs::temp_directory_path() / "lupatch") / "sample-game";
        if (!pathExists(folder)) samples::write(samples::naughtyBear(), folder);
        return folder;
    };
    afterAsking([this, where] { load(where, std::nullopt, {}); });
}

void Editor::extractAndOpen(const fs::path& image, const fs::path& folder) {
    task.start("Extracting", true, [this, image, folder](const Feedback& feedback) -> Task::Finish {
        return [this, done = extractImage(image, folder, feedback)](const std::vector<std::string>& warnings) {
            const std::string report = fmt::format("Extracted {} to {}.", done.title.empty() ? "the files" : done.title,
                                                   pathText(done.folder));
            status = report;
            load([path = done.folder] { return path; }, std::nullopt, report);
            if (!warnings.empty()) dialogs.tell("Please note", join(warnings, "\n\n"));
        };
    });
}

void Editor::adopt(Session loaded) {
    session.emplace(std::move(loaded));
}

void Editor::load(const std::function<fs::path()>& where, std::optional<Draft> draft, std::string done) {
    drafts_.wait();
    task.start(
        "Opening the game", true,
        [this, where, draft = std::move(draft), done = std::move(done),
         couldKeep = keepsDraft_](const Feedback& feedback) -> Task::Finish {
            const Scope scope = Scope::of(where());
            std::vector<std::string> notes;
            bool canKeep = !draft || couldKeep;
            Draft pending = draft.value_or(Draft());
            try {
                if (!draft) pending = loadDraft(scope);
            } catch (const Error& error) {
                canKeep = false;
                notes.push_back(fmt::format(
                    "Pending edits cannot be brought back or kept until this file is removed. {}", error.what()));
            }
            auto loaded = std::make_shared<Session>(std::make_shared<const Workspace>(scope, Catalog::load(), feedback),
                                                    pending, notes);
            // The window needs these at once, and would stand still while they are made.
            loaded->game().tables().all();
            return [=, this](std::vector<std::string> warnings) {
                adopt(std::move(*loaded));
                keepsDraft_ = canKeep;
                lastNoticed_.clear();
                status = !done.empty() || session->pendingCount() == 0
                             ? done
                             : "Brought back " + counted(session->pendingCount(), "pending edit") + " from last time.";
                settings.rememberGame(pathText(scope.path()));
                saveSettings();
                warnings.insert(warnings.end(), notes.begin(), notes.end());
                if (!warnings.empty()) dialogs.tell("Please note", join(warnings, "\n\n"));
            };
        });
}

void Editor::reload(std::string why) {
    finishTyping();
    load([path = session->game().scope().path()] { return path; }, session->draft(), std::move(why));
}

void Editor::noticeChangesOnDisk() {
    if (!session || task.isRunning() || dialogs.isOpen() || isTyping()) return;
    const std::vector<std::string> changed = changedOnDisk(session->game());
    // A reload that failed or was cancelled is not tried again for the same files.
    if (changed.empty() || std::exchange(lastNoticed_, changed) == changed) return;
    reload("Another program changed " + listSome(changed, 3) + ", so the game was read again.");
}

void Editor::deliver(const std::shared_ptr<Plan>& plan, const Delivery& delivery, const std::string& remark,
                     const std::function<void()>& afterwards) {
    task.start("Shipping", false, [=, this](const Feedback& feedback) -> Task::Finish {
        // The dialog has shown these.
        plan->notes.clear();
        if (delivery.force) plan->objections.clear();
        plan->effects.notes.clear();
        lupatch::deliver(*plan, delivery, feedback);
        const std::vector<std::string> files = plan->fileNames();
        const std::string written = counted(files.size(), "file") + (files.empty() ? "" : ": " + listSome(files, 4));
        const std::string report =
            delivery.folder ? fmt::format("Wrote to {} {}. The game is as it was.", pathText(*delivery.folder), written)
                            : fmt::format("Done. Wrote {}.{}", written, remark);
        return [=, this](std::vector<std::string> warnings) {
            reload(report);
            warnings.insert(warnings.begin(), report);
            if (warnings.size() > 1) dialogs.tell("Please note", join(warnings, "\n\n"));
            if (afterwards) afterwards();
        };
    });
}

void Editor::keepDraft() {
    if (session && keepsDraft_) drafts_.keep(*session);
    if (const std::string problem = drafts_.takeProblem(); !problem.empty()) {
        keepsDraft_ = false;
        status = "Pending edits would not survive a crash. " + problem;
    }
}

void Editor::update() {
    attempt([this] { task.poll(); });
    keepDraft();
}

}  // namespace lupatch::gui
