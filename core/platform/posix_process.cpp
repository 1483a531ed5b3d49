#ifndef _WIN32

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <array>
#include <csignal>
#include <thread>

#include "base/error.h"
#include "platform/process.h"

namespace lupatch {

ProcessSetup setUpProcess(int argc, char** argv) {
    // A file size limit then fails the write, which can be rolled back, in place of killing the process.
    std::signal(SIGXFSZ, SIG_IGN);
#ifdef __GLIBC__
    // Each container needs a few buffers of a megabyte. Kept for the next one, they need not be paged in again.
    ::mallopt(M_MMAP_THRESHOLD, 4 << 20);
    ::mallopt(M_TRIM_THRESHOLD, 16 << 20);
    ::mallopt(M_TOP_PAD, 1 << 20);
#endif
    return {{argv + std::min(argc, 1), argv + argc}, ::isatty(STDOUT_FILENO) != 0, ::isatty(STDERR_FILENO) != 0};
}

void openInOwnProgram(OwnProgram kind, const fs::path& file) {
    const char* const variable = kind == OwnProgram::Paint ? "LUPATCH_PAINT" : "LUPATCH_EDITOR";
    std::string program = environmentVariable(variable).value_or("xdg-open");
    std::string argument = file.native();
    const std::array<char*, 3> arguments = {program.data(), argument.data(), nullptr};
    pid_t child = 0;
    if (::posix_spawnp(&child, program.c_str(), nullptr, nullptr, arguments.data(), environ) != 0) {
        fail("{} could not be started. Open {} yourself, or set {} to your program", program, argument, variable);
    }
    std::thread([child] { ::waitpid(child, nullptr, 0); }).detach();
}

}  // namespace lupatch

#endif
