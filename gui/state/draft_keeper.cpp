#include "state/draft_keeper.h"

namespace lupatch::gui {

DraftKeeper::~DraftKeeper() {
    {
        const std::lock_guard lock(mutex_);
        hasEnded_ = true;
    }
    changed_.notify_all();
    thread_.join();
}

void DraftKeeper::keep(const Session& session, UnfinishedTexts unfinished) {
    if (kept_ == session.pendingPointer() && keptTexts_ == unfinished) return;
    keptTexts_ = std::move(unfinished);
    kept_ = session.pendingPointer();
    const std::lock_guard lock(mutex_);
    waiting_ = {session.workspace(), kept_, keptTexts_};
    changed_.notify_all();
}

void DraftKeeper::wait() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return !waiting_ && !isWriting_; });
}

std::string DraftKeeper::takeProblem() {
    const std::lock_guard lock(mutex_);
    return std::exchange(problem_, {});
}

void DraftKeeper::writeUntilEnded() {
    std::unique_lock lock(mutex_);
    while (true) {
        changed_.wait(lock, [this] { return waiting_ || hasEnded_; });
        if (!waiting_) return;
        const Job job = *std::exchange(waiting_, std::nullopt);
        isWriting_ = true;
        lock.unlock();
        std::string problem;
        try {
            Draft draft = draftOf(*job.workspace, *job.pending);
            draft.unfinished = job.unfinished;
            saveDraft(job.workspace->game().scope(), draft);
        } catch (const std::exception& error) {
            problem = error.what();
        }
        lock.lock();
        if (!problem.empty()) problem_ = problem;
        isWriting_ = false;
        changed_.notify_all();
    }
}

}  // namespace lupatch::gui
