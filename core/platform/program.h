// Starting another program. posix_program.cpp and windows_program.cpp hold the two implementations.
#pragma once

#include <future>
#include <string>
#include <vector>

#include "platform/paths.h"

namespace lupatch {

struct ProgramCall {
    /// A full path.
    fs::path program;
    /// Each reaches the program as it is. No shell sees them.
    std::vector<std::string> arguments;
    /// Empty for our own.
    fs::path workingFolder;
    /// If false, its output is dropped, and it outlives our terminal.
    bool sharesConsole = false;
};

/// Does not wait. The result is its exit code, or 128 and the number of the signal that ended it.
std::shared_future<int> startProgram(const ProgramCall& call);

/// The full path of the program that is at this path, which on Windows may lack `.exe`. A link is not followed, since a
/// program may act by the name that it is called.
std::optional<fs::path> programAt(const fs::path& path);

/// The folders of the variable PATH.
std::vector<fs::path> programFolders();

/// A path as other programs expect it, with the system's own slashes.
std::string argumentFor(const fs::path& path);

}  // namespace lupatch
