// Finds the programs that belong to a game's folder: a PC port beside it, and the console's program in it.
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
    /// The folder that holds `assets` or `game`, or else the program's.
    fs::path home;
};

/// The folders that hold this one as a port holds its game, or this one if it is such a home. The nearest comes first.
std::vector<fs::path> findPortHomes(const fs::path& folder, PortKind kind);

/// The port that plays the files in this folder, or whose home it is. Of several builds, the newest.
std::optional<Port> findPort(const fs::path& folder);

/// The port whose program is at this full path, if it is one.
std::optional<Port> portAt(const fs::path& program);

/// The port's `assets` or `game`.
std::optional<fs::path> gameFolderOf(const fs::path& home, PortKind kind);

bool isXboxProgramName(std::string_view fileName);

/// The `default.xex` that goes with this folder: in it, beside the `lu` that it lies in, or else those that lie least
/// deep below it.
std::vector<fs::path> findXboxPrograms(const fs::path& folder);
/// The same for the PS3's `EBOOT.BIN`.
std::vector<fs::path> findPs3Programs(const fs::path& folder);

}  // namespace lupatch
