// What can start a game, and what the user has chosen for it. docs/reference/launching.md describes the file that keeps
// the choice.
#pragma once

#include "files/ports.h"

namespace lupatch {

/// The programs in and around a game's folder.
struct GameSite {
    std::optional<Port> port;
    std::vector<fs::path> xboxPrograms;
    /// Looked for only where there is no Xbox program.
    std::vector<fs::path> ps3Programs;
    /// The folder by which the game is known in the configuration, whichever part of it was opened.
    fs::path home;
};

GameSite siteOf(const fs::path& folder);

/// What the user asks for. A part that is absent stays as it is remembered, but a new program starts with no arguments.
struct LaunchChoice {
    /// A path, or a bare name to look for where the system keeps programs.
    std::optional<std::string> program;
    std::optional<std::vector<std::string>> arguments;
};

/// The program that is a port, if the user chose one: by itself, or as the argument of a program such as Wine.
std::optional<Port> chosenPort(const LaunchChoice& choice);

/// A file in `folder` that is named after the game. Here and below, `game` is a site's home.
fs::path fileOfGame(const fs::path& folder, const fs::path& game, std::string_view extension);

LaunchChoice rememberedChoice(const fs::path& game);
void rememberChoice(const fs::path& game, const LaunchChoice& choice);
void forgetChoice(const fs::path& game);

}  // namespace lupatch
