#include "run_cost.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench.h"
#include "support/child_process.h"

namespace lupatch::bench {

RunCost costOf(std::vector<std::string> arguments, const std::string& output) {
    arguments.insert(arguments.begin(), LUPATCH_PROGRAM);
    return costOfProgram(arguments, output);
}

RunCost costOfProgram(const std::vector<std::string>& arguments, const std::string& output) {
    int status = 0;
    rusage usage{};
    const double elapsed = secondsOf([&] { wait4(test::startProcess(arguments, output), &status, 0, &usage); });
    if (status != 0) fail("{} {} failed. {:.500}", arguments[0], arguments[1], readTextFile(toPath(output)));
    const auto seconds = [](timeval time) {
        return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    };
    return {elapsed, seconds(usage.ru_utime) + seconds(usage.ru_stime),
            static_cast<double>(usage.ru_maxrss) * 1024 / 1e6};
}

void inAnotherProcess(const std::function<void()>& work) {
    const pid_t child = fork();
    if (child != 0) {
        if (test::exitCodeOf(child) != 0) fail("the benchmark's files could not be made");
        return;
    }
    try {
        work();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        _exit(1);
    }
    _exit(0);
}

}  // namespace lupatch::bench
