#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

namespace lupatch {

/// Remembers results by a key, for several threads at once. Work that raises an error is tried again the next time.
template <class Result>
class Memo {
public:
    template <class Work>
    std::shared_ptr<const Result> get(const std::string& key, const Work& work) {
        std::unique_lock table(mutex_);
        Entry& entry = entries_[key];
        table.unlock();
        const std::lock_guard lock(entry.mutex);
        if (!entry.result) entry.result = std::make_shared<const Result>(work());
        return entry.result;
    }

private:
    struct Entry {
        std::mutex mutex;
        std::shared_ptr<const Result> result;
    };

    std::mutex mutex_;
    std::unordered_map<std::string, Entry> entries_;
};

}  // namespace lupatch
