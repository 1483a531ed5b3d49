#pragma once

#include <string>
#include <vector>

namespace lupatch::bench {

struct RunCost {
    double seconds = 0;
    /// In user and system mode together.
    double processorSeconds = 0;
    double megabytes = 0;
};

/// Runs lupatch with these arguments, and raises an Error if it fails.
RunCost costOf(std::vector<std::string> arguments);

}  // namespace lupatch::bench
