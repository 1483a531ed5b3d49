#ifndef _WIN32
#include "support/child_process.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>

namespace lupatch::test {

pid_t startProcess(std::vector<std::string> arguments, const std::string& output, rlim_t fileSizeLimit) {
    std::vector<char*> pointers(arguments.size() + 1);
    std::ranges::transform(arguments, pointers.begin(), [](std::string& argument) { return argument.data(); });
    const pid_t child = fork();
    if (child != 0) return child;
    const rlimit limit{fileSizeLimit, fileSizeLimit};
    setrlimit(RLIMIT_FSIZE, &limit);
    const int file = open(output.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) dup2(file, stream);
    execvp(pointers[0], pointers.data());
    _exit(127);
}

int exitCodeOf(pid_t child) {
    int status = 0;
    waitpid(child, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

}  // namespace lupatch::test

#endif
