// Keeps the pending edits on disk, so that they survive a crash. It writes on another thread, so typing never waits.
#pragma once

#include <condition_variable>
#include <thread>

#include "app/session.h"

namespace lupatch::gui {

class DraftKeeper {
public:
    DraftKeeper() = default;
    /// Writes what is still waiting.
    ~DraftKeeper();
    DraftKeeper(const DraftKeeper&) = delete;
    DraftKeeper& operator=(const DraftKeeper&) = delete;

    /// Does nothing unless one of the two is other than last time.
    void keep(const Session& session, UnfinishedTexts unfinished);
    /// Returns when all is written.
    void wait();
    /// Why a draft could not be written, once. Empty if all went well.
    std::string takeProblem();

private:
    struct Job {
        WorkspacePointer workspace;
        std::shared_ptr<const Pending> pending;
        UnfinishedTexts unfinished;
    };

    void writeUntilEnded();

    std::shared_ptr<const Pending> kept_;
    UnfinishedTexts keptTexts_;
    std::mutex mutex_;
    std::condition_variable changed_;
    /// Only the newest is worth writing.
    std::optional<Job> waiting_;
    bool isWriting_ = false;
    bool hasEnded_ = false;
    std::string problem_;
    std::thread thread_{[this] { writeUntilEnded(); }};
};

}  // namespace lupatch::gui
