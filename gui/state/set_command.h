// The editor's pending values as a command that the user can copy.
#pragma once

#include "change/edits.h"

namespace lupatch::gui {

enum class Shell : uint8_t { Posix, Windows };

#ifdef _WIN32
constexpr Shell kNativeShell = Shell::Windows;
#else
constexpr Shell kNativeShell = Shell::Posix;
#endif

/// On Windows it suits both cmd and PowerShell, or where no spelling does, PowerShell.
std::string quoteArgument(std::string_view argument, Shell shell);

/// The `lupatch set` lines that make these edits: one for each set of containers. `options` end each line.
std::string setCommand(const Game& game, const Edits& edits, const std::vector<std::string>& options,
                       Shell shell = kNativeShell);

}  // namespace lupatch::gui
