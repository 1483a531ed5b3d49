// Counts the steps of the analysis, so that the time spent on a script stays in proportion to the script's size.
#pragma once

#include <cstdint>
#include <exception>

namespace lupatch::analysis {

/// Thrown when a budget is used up. It never leaves the analysis, which goes on with a cheaper method.
class OutOfSteps : public std::exception {};

class Budget {
public:
    explicit Budget(uint64_t steps) : left_(steps) {}

    void spend(uint64_t steps = 1) {
        if (steps > left_) throw OutOfSteps();
        left_ -= steps;
    }

private:
    uint64_t left_;
};

}  // namespace lupatch::analysis
