#pragma once
#ifndef _WIN32

#include <sys/resource.h>
#include <sys/types.h>

#include <string>
#include <vector>

namespace lupatch::test {

/// Searches the path for the program. Its output goes to the file.
pid_t startProcess(std::vector<std::string> arguments, const std::string& output = "/dev/null",
                   rlim_t fileSizeLimit = RLIM_INFINITY);

/// Waits for its end. -1 where a signal ended it.
int exitCodeOf(pid_t child);

}  // namespace lupatch::test

#endif
