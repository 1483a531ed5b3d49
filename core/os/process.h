#pragma once

#include <string>
#include <vector>

namespace lupatch {

struct ProcessSetup {
    /// As UTF-8, without the program's name.
    std::vector<std::string> arguments;
    bool outIsTerminal = false;
    bool errIsTerminal = false;
};

/// Call first in main.
ProcessSetup setUpProcess(int argc, char** argv);

}  // namespace lupatch
