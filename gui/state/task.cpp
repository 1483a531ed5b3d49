#include "state/task.h"

#include <utility>

#include "base/error.h"

namespace lupatch::gui {
namespace {

struct Cancelled {};

}  // namespace

Task::~Task() {
    cancel();
    if (thread_.joinable()) thread_.join();
}

void Task::start(std::string title, bool canCancel, Work work) {
    if (isRunning()) fail("wait until this has ended: {}", progress().title);
    progress_ = {std::move(title), {}, 0, canCancel};
    cancelled_ = ended_ = false;
    const auto report = [this, canCancel](std::string_view stage, size_t done, size_t total) {
        if (canCancel && cancelled_) throw Cancelled();
        const std::lock_guard lock(mutex_);
        progress_.stage = fmt::format("{} {} of {}", stage, done, total);
        progress_.fraction = static_cast<float>(done) / static_cast<float>(total);
    };
    const auto warn = [this](const std::string& text) {
        const std::lock_guard lock(mutex_);
        warnings_.push_back(progress_.stage = text);
    };
    thread_ = std::thread([this, work = std::move(work), feedback = Feedback{report, warn}] {
        try {
            finish_ = work(feedback);
        } catch (const Cancelled&) {
            finish_ = nullptr;
        } catch (const Error& error) {
            finish_ = [error](auto /*warnings*/) { throw Error(error); };
        } catch (const std::exception& error) {
            finish_ = [message = std::string(error.what())](auto /*warnings*/) { fail("{}", message); };
        }
        ended_ = true;
        wake_();
    });
}

Task::Progress Task::progress() const {
    const std::lock_guard lock(mutex_);
    return progress_;
}

void Task::poll() {
    if (!isRunning() || !ended_) return;
    thread_.join();
    std::vector<std::string> warnings = std::exchange(warnings_, {});
    if (const Finish finish = std::exchange(finish_, nullptr)) finish(std::move(warnings));
}

}  // namespace lupatch::gui
