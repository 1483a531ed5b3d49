#pragma once

#include <mutex>
#include <optional>

namespace lupatch {

/// A result that is made when it is first asked for, by any thread, and then never changes or moves.
template <class Result>
class Lazy {
public:
    template <class Make>
    const Result& get(const Make& make) const {
        const std::lock_guard lock(mutex_);
        if (!result_) result_.emplace(make());
        return *result_;
    }

private:
    mutable std::mutex mutex_;
    mutable std::optional<Result> result_;
};

}  // namespace lupatch
