// Inside a loop, the same jumps can stand for different statements, and a wrong guess shows only further on. So the
// reader numbers the options at each such place and asks here which one to take. When a reading fails, the latest
// choice moves on to its next option and the loop is read again. A choice that has run out of options hands the
// blame to the one before it. Once a loop has been read to its end, its choices are settled and never blamed again,
// which keeps the search from multiplying across loops.
#pragma once

#include <cstddef>
#include <map>
#include <vector>

namespace lupatch::decompiler {

class Choices {
public:
    /// Returns the number of the option to take at the instruction `pc`. The first is 0.
    size_t optionAt(int pc) {
        open_.push_back(pc);
        return options_[pc];
    }

    /// Says that the latest choice has no option with the number that it was given.
    void dropLatest() {
        options_.erase(open_.back());
        open_.pop_back();
    }

    void tryNextOption() { ++options_[open_.back()]; }

    size_t openCount() const { return open_.size(); }
    void settleAllButFirst(size_t count) { open_.resize(count); }

private:
    std::map<int, size_t> options_;
    /// The places of this reading's choices that are not settled, oldest first.
    std::vector<int> open_;
};

}  // namespace lupatch::decompiler
