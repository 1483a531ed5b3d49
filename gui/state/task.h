// Long work on another thread, one piece at a time.
#pragma once

#include <atomic>
#include <mutex>
#include <thread>
#include <vector>

#include "platform/parallel.h"

namespace lupatch::gui {

class Task {
public:
    /// What to do with the result, back on the window's thread. It gets the work's warnings.
    using Finish = std::function<void(std::vector<std::string> warnings)>;
    using Work = std::function<Finish(const Feedback&)>;

    struct Progress {
        std::string title;
        std::string stage;
        float fraction = 0;
        bool canCancel = false;
    };

    explicit Task(std::function<void()> wake) : wake_(std::move(wake)) {}
    ~Task();
    Task(const Task&) = delete;
    Task& operator=(const Task&) = delete;

    void start(std::string title, bool canCancel, Work work);
    void cancel() { cancelled_ = true; }
    bool isRunning() const { return thread_.joinable(); }
    Progress progress() const;
    /// Once the work has ended, runs its Finish or raises its Error.
    void poll();

private:
    std::function<void()> wake_;
    std::thread thread_;
    std::atomic<bool> cancelled_ = false;
    std::atomic<bool> ended_ = false;
    mutable std::mutex mutex_;
    Progress progress_;
    std::vector<std::string> warnings_;
    Finish finish_;
};

}  // namespace lupatch::gui
