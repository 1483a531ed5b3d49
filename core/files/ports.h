// Finds the programs that belong to a game's folder: a PC port beside it, and the Xbox program in it.
#pragma once

#include "platform/scope.h"

namespace lupatch {

enum class PortKind : uint8_t { ReStuff, Recomp };

/// The port whose program has this file name, in any letter case. lupatch runs such a file without being told to, so it
/// never writes one: not from an image, and not from a history.
std::optional<PortKind> portNamed(std::string_view fileName);

struct Port {
    PortKind kind = PortKind::ReStuff;
    fs::path program;
    /// The folder that holds `assets` or `game`.
    fs::path home;
};

/// The port that plays the files in this folder, or whose home it is.
std::optional<Port> findPort(const fs::path& folder);

bool isXboxProgramName(std::string_view fileName);

/// The `default.xex` that goes with this folder: in it, beside the `lu` that it lies in, or else those that lie least
/// deep below it.
std::vector<fs::path> findXboxPrograms(const fs::path& folder);

}  // namespace lupatch
