#pragma once

namespace lupatch {

/// While one exists, Ctrl+C or a request to terminate is only noted, so that work can stop and tidy up. A second one
/// ends the process as usual.
class InterruptWatch {
public:
    InterruptWatch();
    ~InterruptWatch();
    InterruptWatch(const InterruptWatch&) = delete;
    InterruptWatch& operator=(const InterruptWatch&) = delete;

    static bool wasInterrupted();

private:
    void (*interruptHandler_)(int);
    void (*terminateHandler_)(int);
};

}  // namespace lupatch
