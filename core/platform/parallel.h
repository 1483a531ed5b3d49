#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace lupatch {

/// How long work talks to whoever started it. Never called from two threads at once.
struct Feedback {
    /// May throw anything but an Error to cancel work that only reads.
    std::function<void(std::string_view stage, size_t done, size_t total)> progress = [](auto, auto, auto) {};
    std::function<void(const std::string& text)> warn = [](const auto&) {};
};

/// The number of cores, at most 8 to bound memory, or LUPATCH_THREADS.
size_t threadCount();

/// Runs `work` for each index on several threads. If some throw, the error of the lowest index is raised.
void forEachIndex(size_t count, std::string_view stage, const Feedback& feedback,
                  const std::function<void(size_t)>& work, size_t threads = threadCount());

}  // namespace lupatch
