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

enum class OwnProgram : uint8_t { TextEditor, Paint };

/// Starts LUPATCH_EDITOR or LUPATCH_PAINT, or else the system's program, and does not wait for it.
void openInOwnProgram(OwnProgram kind, const fs::path& file);

/// Call first in main.
ProcessSetup setUpProcess(int argc, char** argv);

}  // namespace lupatch
