#ifndef _WIN32

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "base/error.h"
#include "base/text.h"
#include "platform/program.h"

namespace lupatch {
namespace {

/// Returns the number of the error, or zero.
int spawnChild(const ProgramCall& call, pid_t& child) {
    std::vector<std::string> words = call.arguments;
    words.insert(words.begin(), call.program.native());
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });

    posix_spawn_file_actions_t actions{};
    ::posix_spawn_file_actions_init(&actions);
    if (!call.workingFolder.empty()) ::posix_spawn_file_actions_addchdir_np(&actions, call.workingFolder.c_str());
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (!call.sharesConsole) ::posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    }

    // A signal that we ignore would stay ignored in the child.
    sigset_t restored{};
    sigemptyset(&restored);
    sigaddset(&restored, SIGXFSZ);
    posix_spawnattr_t attributes{};
    ::posix_spawnattr_init(&attributes);
    ::posix_spawnattr_setsigdefault(&attributes, &restored);
    const int flags = POSIX_SPAWN_SETSIGDEF | (call.sharesConsole ? 0 : POSIX_SPAWN_SETSID);
    ::posix_spawnattr_setflags(&attributes, static_cast<short>(flags));

    const int error = ::posix_spawn(&child, call.program.c_str(), &actions, &attributes, pointers.data(), environ);
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&actions);
    return error;
}

int awaitChild(pid_t child) {
    constexpr int kSignalBase = 128;
    int status = 0;
    while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return WIFSIGNALED(status) ? kSignalBase + WTERMSIG(status) : WEXITSTATUS(status);
}

}  // namespace

std::shared_future<int> startProgram(const ProgramCall& call) {
    pid_t child = 0;
    if (const int error = spawnChild(call, child); error != 0) {
        const bool isForWindows = lowerCase(pathText(call.program.extension())) == ".exe";
        fail("{}: cannot be started: {}{}", pathText(call.program), std::generic_category().message(error),
             isForWindows ? ". A Windows program needs Wine: choose wine as the program, with this file as its argument"
                          : "");
    }
    std::packaged_task<int()> wait([child] { return awaitChild(child); });
    std::shared_future<int> exitCode = wait.get_future();
    std::thread(std::move(wait)).detach();
    return exitCode;
}

std::optional<fs::path> programAt(const fs::path& path) {
    if (!isPlainFile(path)) return std::nullopt;
    return fullPath(path.has_parent_path() ? path.parent_path() : ".") / path.filename();
}

std::vector<fs::path> programFolders() {
    const std::string list = environmentVariable("PATH").value_or("");
    std::vector<fs::path> folders;
    for (const std::string_view folder : split(list, ':')) folders.push_back(toPath(folder));
    return folders;
}

std::string argumentFor(const fs::path& path) {
    return path.native();
}

}  // namespace lupatch

#endif
