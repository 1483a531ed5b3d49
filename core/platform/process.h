#pragma once

#include <string>
#include <vector>
#include "platform/paths.h"

namespace lupatch {

struct ProcessSetup {
    /// As UTF-8, without the program's name.
    std::vector<std::string> arguments;
    bool outIsTerminal = false;
    bool errIsTerminal = false;
};

/// Starts LUPATCH_EDITOR, or else the system's program for text, and does not wait for it.
void openInTextEditor(const fs::path& file);

/// Call first in main.
ProcessSetup setUpProcess(int argc, char** argv);

}  // namespace lupatch
