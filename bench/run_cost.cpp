#include "run_cost.h"

#include <sys/resource.h>
#include <sys/wait.h>

#include "bench.h"
#include "support/child_process.h"

namespace lupatch::bench {

RunCost costOf(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), LUPATCH_PROGRAM);
    int status = 0;
    rusage usage{};
    const double elapsed = secondsOf([&] { wait4(test::startProcess(arguments), &status, 0, &usage); });
    if (status != 0) fail("lupatch {} failed", arguments[1]);
    const auto seconds = [](timeval time) {
        return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    };
    return {elapsed, seconds(usage.ru_utime) + seconds(usage.ru_stime),
            static_cast<double>(usage.ru_maxrss) * 1024 / 1e6};
}

}  // namespace lupatch::bench
