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
        complain(fmt::format("Settings are not used or saved. {}", error.what()));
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
        complain(fmt::format("Settings are not saved. {}", error.what()));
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
    const size_t count = session ? session->pendingCount() + typing.unfinishedCode().size() : 0;
    if (count == 0) return proceed();
    const auto discard = [this, proceed] {
        typing.dropUnfinishedCode();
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
    dialogs.ask("Edits are pending", counted(count, "edit has", "edits have") + " not been shipped.", choices);
}

void Editor::quit() {
    afterAsking([this] { hasQuit_ = true; });
}

void Editor::open(const fs::path& path) {
    afterAsking([this, path] { load([path] { return path; }, nullptr, {}); });
}

void Editor::openSample(bool isSequel) {
    const auto where = [isSequel] {
        fs::path folder =
            configFolder().value_or(fs::temp_directory_path() / "lupatch") / (isSequel ? "sample-pip" : "sample-game");
        if (!pathExists(folder)) samples::write(isSequel ? samples::panicInParadise() : samples::naughtyBear(), folder);
        return folder;
    };
    afterAsking([this, where] { load(where, nullptr, {}); });
}

void Editor::extractAndOpen(const fs::path& image, const fs::path& folder) {
    task.start("Extracting", true, [this, image, folder](const Feedback& feedback) -> Task::Finish {
        return [this, done = extractImage(image, folder, feedback)](const std::vector<std::string>& warnings) {
            load([path = done.folder] { return path; }, nullptr,
                 {fmt::format("Extracted {} to {}.", done.title.empty() ? "the files" : done.title,
                              pathText(done.folder))});
            if (!warnings.empty()) dialogs.tell("Please note", join(warnings, "\n\n"));
        };
    });
}

void Editor::adopt(Session loaded) {
    session.emplace(std::move(loaded));
}

void Editor::load(const std::function<fs::path()>& where, std::shared_ptr<const Session> earlier, Status done,
                  const AroundDelivery& around) {
    drafts_.wait();
    const auto work = [this, where, earlier = std::move(earlier), done = std::move(done), around,
                       couldKeep = keepsDraft_](const Feedback& feedback) -> Task::Finish {
        const Scope scope = Scope::of(where());
        std::vector<std::string> notes;
        bool canKeep = !earlier || couldKeep;
        Draft draft;
        try {
            draft = earlier ? earlier->draft() : loadDraft(scope);
        } catch (const Error& error) {
            canKeep = false;
            notes.push_back(fmt::format("Pending edits cannot be brought back or kept until this file is removed. {}",
                                        error.what()));
        }
        if (around.shipsModChoices) draft.mods = {};
        auto loaded = std::make_shared<Session>(std::make_shared<const Workspace>(scope, Catalog::load(), feedback),
                                                draft, notes);
        // The steps that led to what was shipped would now lead away from it. History takes a ship back.
        if (earlier && !around.shipsPending) loaded->takeOverFrom(*earlier);
        // The window needs these at once, and would stand still while they are made.
        loaded->game().tables().all();
        return [=, this, unfinished = draft.unfinished](std::vector<std::string> warnings) {
            adopt(std::move(*loaded));
            broughtBack = unfinished;
            keepsDraft_ = canKeep;
            lastNoticed_.clear();
            const size_t count = earlier ? 0 : session->pendingCount() + unfinished.size();
            say(count == 0 ? done : Status{"Brought back " + counted(count, "pending edit") + " from last time."});
            settings.rememberGame(pathText(scope.path()));
            saveSettings();
            warnings.insert(warnings.end(), notes.begin(), notes.end());
            if (!warnings.empty()) dialogs.tell("Please note", join(warnings, "\n\n"));
            if (around.afterwards) around.afterwards();
        };
    };
    task.start("Opening the game", true, work);
}

void Editor::reload(Status why, const AroundDelivery& around) {
    finishTyping();
    load([path = session->game().scope().path()] { return path; }, std::make_shared<const Session>(*session),
         std::move(why), around);
}

void Editor::noticeChangesOnDisk() {
    if (!session || task.isRunning() || dialogs.isOpen() || isTyping()) return;
    const std::vector<std::string> changed = changedOnDisk(session->game());
    // A reload that failed or was cancelled is not tried again for the same files.
    if (changed.empty() || std::exchange(lastNoticed_, changed) == changed) return;
    reload({"Another program changed " + listSome(changed, 3) + ", so the game was read again.", Status::Tone::Note});
}

void Editor::deliver(const std::shared_ptr<Plan>& plan, const Delivery& delivery, const AroundDelivery& around) {
    task.start("Shipping", false, [=, this](const Feedback& feedback) -> Task::Finish {
        // The dialog has shown these.
        plan->notes.clear();
        if (delivery.force) plan->objections.clear();
        plan->effects.notes.clear();
        lupatch::deliver(*plan, delivery, feedback);
        const std::vector<std::string> files = plan->fileNames();
        const std::string written = counted(files.size(), "file") + (files.empty() ? "" : ": " + listSome(files, 4));
        const std::string done = files.empty() && !around.earlierReport.empty()
                                     ? around.earlierReport
                                     : fmt::format("Done. Wrote {}.", written);
        const std::string outcome =
            delivery.folder ? fmt::format("Wrote to {} {}. The game is as it was.", pathText(*delivery.folder), written)
                            : done + around.remark;
        return [=, this](std::vector<std::string> warnings) {
            reload({outcome}, around);
            warnings.insert(warnings.begin(), outcome);
            if (warnings.size() > 1) dialogs.tell("Please note", join(warnings, "\n\n"));
        };
    });
}

void Editor::keepDraft() {
    if (session && keepsDraft_) drafts_.keep(*session, typing.unfinishedCode());
    if (const std::string problem = drafts_.takeProblem(); !problem.empty()) {
        keepsDraft_ = false;
        complain("Pending edits would not survive a crash. " + problem);
    }
}

void Editor::update() {
    attempt([this] { task.poll(); });
    const bool isOutdated =
        session && std::exchange(seenPending_, session->pendingPointer()) != session->pendingPointer();
    if (!std::exchange(isStatusNew_, false) && isOutdated) status_ = {};
}

void Editor::say(Status status) {
    status_ = std::move(status);
    isStatusNew_ = true;
}

Project* Editor::project() {
    const auto found =
        session ? settings.projects.find(pathText(session->game().scope().path())) : settings.projects.end();
    return found == settings.projects.end() ? nullptr : &found->second;
}

}  // namespace lupatch::gui
