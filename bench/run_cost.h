#pragma once

#include <functional>
#include <string>
#include <vector>

namespace lupatch::bench {

struct RunCost {
    double seconds = 0;
    /// In user and system mode together.
    double processorSeconds = 0;
    double megabytes = 0;
};

/// Runs lupatch with these arguments, and raises an Error if it fails. All that it prints goes to `output`.
RunCost costOf(std::vector<std::string> arguments, const std::string& output = "/dev/null");
/// The same for any program, which is the first argument.
RunCost costOfProgram(const std::vector<std::string>& arguments, const std::string& output = "/dev/null");

/// For work that takes much memory. This process must stay small, since a child's peak starts from its parent's.
void inAnotherProcess(const std::function<void()>& work);

}  // namespace lupatch::bench
