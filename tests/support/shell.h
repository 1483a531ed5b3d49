#pragma once

#include "support/sandbox.h"

namespace lupatch::test {

/// Runs a line as a user would type it, in sh or in cmd, with the built programs on the path.
Outcome runInShell(const fs::path& folder, const std::string& line);

}  // namespace lupatch::test
