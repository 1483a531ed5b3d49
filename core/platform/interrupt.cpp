#include "platform/interrupt.h"

#include <atomic>
#include <csignal>

namespace lupatch {
namespace {

std::atomic<bool> interruptNoted = false;

void noteInterrupt(int number) {
    interruptNoted = true;
    std::signal(number, SIG_DFL);
}

}  // namespace

InterruptWatch::InterruptWatch()
    : interruptHandler_(std::signal(SIGINT, noteInterrupt)), terminateHandler_(std::signal(SIGTERM, noteInterrupt)) {}

InterruptWatch::~InterruptWatch() {
    std::signal(SIGINT, interruptHandler_);
    std::signal(SIGTERM, terminateHandler_);
    interruptNoted = false;
}

bool InterruptWatch::wasInterrupted() {
    return interruptNoted;
}

}  // namespace lupatch
