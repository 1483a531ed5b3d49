// The state that the views share, and the actions that more than one of them starts.
#pragma once

#include "state/destination.h"
#include "state/draft_keeper.h"
#include "state/graphics.h"
#include "state/settings.h"
#include "state/task.h"
#include "widgets/dialogs.h"

namespace lupatch::gui {

/// What is typed in the views and is not pending yet. The window owns the views, and so it fills this in.
struct Typing {
    std::function<bool()> finish = [] { return true; };
    std::function<bool()> isInCell = [] { return false; };
    std::function<UnfinishedTexts()> unfinishedCode = [] { return UnfinishedTexts(); };
    std::function<void()> dropUnfinishedCode = [] {};
};

/// The line in the status bar.
struct Status {
    enum class Tone : uint8_t { Done, Note, Failure };

    std::string text;
    Tone tone = Tone::Done;
};

/// What is to happen around the writing of a plan.
struct AroundDelivery {
    /// It is added to the report.
    std::string remark;
    /// True if the plan holds the pending changes, and if it holds the choices about mods.
    bool shipsPending = false;
    bool shipsModChoices = false;
    /// It runs once all is written, and the game has been read again.
    std::function<void()> afterwards;
    /// That of a ship just before. It stands if this plan writes no file.
    std::string earlierReport;
};

class Editor {
public:
    /// `wake` makes the window draw again, from any thread.
    explicit Editor(std::function<void()> wake);

    /// These three ask first where edits are pending.
    void open(const fs::path& path);
    void openSample(bool isSequel);
    void quit();
    bool hasQuit() const { return hasQuit_; }

    /// Asks nothing, since opening the image has asked already.
    void extractAndOpen(const fs::path& image, const fs::path& folder);
    /// Takes a game that is loaded already.
    void adopt(Session loaded);
    /// Reads the game again, and keeps the pending edits with their undo.
    void reload(Status why, const AroundDelivery& around = {});
    void noticeChangesOnDisk();

    /// Writes in the background, then reads the game again and reports what was written.
    void deliver(const std::shared_ptr<Plan>& plan, const Delivery& delivery, const AroundDelivery& around = {});

    /// Takes what is being typed in any field of a value. Returns false if that is refused.
    bool finishTyping() const { return !session || typing.finish(); }
    /// True while a cell is being typed in. Nothing may replace the game until that is over.
    bool isTyping() const { return typing.isInCell(); }
    /// False while a dialog, a menu or a task is in the way.
    bool takesKeys() const;

    /// Shows an Error that `action` raises, in place of passing it on.
    void attempt(const std::function<void()>& action);
    /// Ends the task if it is done. Once a frame.
    void update();
    /// Once a frame, when the views have the open game.
    void keepDraft();

    // Each of these is shown until the next, or until the pending changes are others.
    void report(std::string text) { say({std::move(text), Status::Tone::Done}); }
    void note(std::string text) { say({std::move(text), Status::Tone::Note}); }
    void complain(std::string text) { say({std::move(text), Status::Tone::Failure}); }
    const Status& status() const { return status_; }

    /// The mod that is being made of this game. Null if there is none.
    Project* project();
    void saveSettings();
    std::string title() const;

    Settings settings;
    std::optional<Session> session;
    Typing typing;
    /// The window goes there in its next frame.
    std::optional<Destination> destination;
    /// A disc image or package that was opened as a game. The window offers to extract it.
    std::optional<fs::path> openedImage;
    Dialogs dialogs;
    /// What the draft had of code that was still being typed. The view of scripts takes it from here.
    UnfinishedTexts broughtBack;
    /// The window then unfolds the findings.
    bool wantsFindingsShown = false;
    UploadPicture upload = [](const texture::Picture& /*picture*/) { return ShownPicture{{}, {1, 1}}; };
    /// Last, so that its thread ends before anything else does.
    Task task;

private:
    void say(Status status);
    void afterAsking(const std::function<void()>& proceed);
    /// Without an earlier session, the draft that is stored for that game comes back.
    void load(const std::function<fs::path()>& where, std::shared_ptr<const Session> earlier, Status done,
              const AroundDelivery& around = {});

    Status status_;
    bool isStatusNew_ = false;
    /// The pending changes as they were in the last frame.
    std::shared_ptr<const Pending> seenPending_;
    bool hasQuit_ = false;
    // A file that could not be read, perhaps a newer lupatch's, is never overwritten.
    bool keepsSettings_ = true;
    bool keepsDraft_ = true;
    DraftKeeper drafts_;
    std::vector<std::string> lastNoticed_;
};

}  // namespace lupatch::gui
