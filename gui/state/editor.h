// The state that the views share, and the actions that more than one of them starts.
#pragma once

#include "state/destination.h"
#include "state/draft_keeper.h"
#include "state/settings.h"
#include "state/task.h"
#include "widgets/dialogs.h"

namespace lupatch::gui {

/// What is typed in the views and is not pending yet. The window owns the views, and so it fills this in.
struct Typing {
    std::function<bool()> finish = [] { return true; };
    std::function<bool()> isInCell = [] { return false; };
    std::function<bool()> hasUntakenCode = [] { return false; };
};

class Editor {
public:
    /// `wake` makes the window draw again, from any thread.
    explicit Editor(std::function<void()> wake);

    /// These three ask first where edits are pending.
    void open(const fs::path& path);
    void openSample();
    void quit();
    bool hasQuit() const { return hasQuit_; }

    /// Asks nothing, since opening the image has asked already.
    void extractAndOpen(const fs::path& image, const fs::path& folder);
    /// Takes a game that is loaded already.
    void adopt(Session loaded);
    /// Reads the game again, and keeps the pending edits.
    void reload(std::string why);
    void noticeChangesOnDisk();

    /// Writes in the background, then reads the game again and reports what was written.
    /// `afterwards` runs only if all was written.
    void deliver(const std::shared_ptr<Plan>& plan, const Delivery& delivery, const std::string& remark = {},
                 const std::function<void()>& afterwards = {});

    /// Takes what is being typed in any field of a value. Returns false if that is refused.
    bool finishTyping() const { return !session || typing.finish(); }
    /// True while a cell is being typed in. Nothing may replace the game until that is over.
    bool isTyping() const { return typing.isInCell(); }
    /// False while a dialog, a menu or a task is in the way.
    bool takesKeys() const;

    /// Shows an Error that `action` raises, in place of passing it on.
    void attempt(const std::function<void()>& action);
    /// Ends the task if it is done, and keeps the draft up to date. Once a frame.
    void update();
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
    /// One line in the status bar.
    std::string status;
    /// Last, so that its thread ends before anything else does.
    Task task;

private:
    void afterAskingAboutEdits(const std::function<void()>& proceed);
    void afterAsking(const std::function<void()>& proceed);
    /// Without a draft, the one stored for that game comes back.
    void load(const std::function<fs::path()>& where, std::optional<Draft> draft, std::string done);
    void keepDraft();

    bool hasQuit_ = false;
    // A file that could not be read, perhaps a newer lupatch's, is never overwritten.
    bool keepsSettings_ = true;
    bool keepsDraft_ = true;
    DraftKeeper drafts_;
    std::vector<std::string> lastNoticed_;
};

}  // namespace lupatch::gui
