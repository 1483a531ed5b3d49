#include "platform/parallel.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>
#include <vector>

#include "base/number.h"
#include "platform/paths.h"

namespace lupatch {

size_t threadCount() {
    const auto asked = Number::parse(environmentVariable("LUPATCH_THREADS").value_or(""));
    if (asked) return static_cast<size_t>(std::clamp(asked->asDouble(), 1.0, 64.0));
    return std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
}

void forEachIndex(size_t count, std::string_view stage, const Feedback& feedback,
                  const std::function<void(size_t)>& work, size_t threads) {
    std::atomic<size_t> next = 0;
    std::mutex mutex;
    size_t done = 0;
    size_t failedAt = count;
    std::exception_ptr failure;
    const auto run = [&] {
        for (size_t index = next++; index < count; index = next++) {
            try {
                work(index);
                const std::lock_guard lock(mutex);
                feedback.progress(stage, ++done, count);
            } catch (...) {
                const std::lock_guard lock(mutex);
                next = count;
                if (index < failedAt) failure = std::current_exception();
                failedAt = std::min(failedAt, index);
            }
        }
    };
    std::vector<std::thread> helpers;
    try {
        while (helpers.size() + 1 < std::min(threads, count)) helpers.emplace_back(run);
    } catch (const std::system_error&) {
        // Fewer threads do the same work.
    }
    run();
    for (std::thread& helper : helpers) helper.join();
    if (failure) std::rethrow_exception(failure);
}

}  // namespace lupatch
