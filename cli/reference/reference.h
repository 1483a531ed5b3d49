// The commands, described for readers and for shells.
#pragma once

#include <string>

namespace lupatch::cli {

/// docs/reference/commands.md
std::string markdownReference();
std::string manualPage();
std::string bashCompletion();

}  // namespace lupatch::cli
