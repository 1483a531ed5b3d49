// Starting the game. What is run comes from the caller, from the user's configuration, or from a port's fixed file
// name, and never from a game's history or a mod.
#pragma once

#include <future>

#include "app/launch_choice.h"
#include "play/script_errors.h"

namespace lupatch {

enum class Starter : uint8_t { None, ReStuff, Recomp, Emulator };

/// How a game would be started.
struct Launch {
    /// None if the user must be asked for an emulator.
    Starter starter = Starter::None;
    /// With Starter::None, this is the remembered program that has gone, or else empty.
    fs::path program;
    /// All of them: the user's, and then those that lupatch adds.
    std::vector<std::string> arguments;
    /// Empty for lupatch's own.
    fs::path workingFolder;
    /// Empty unless the program writes the scripts' errors to a log.
    fs::path log;
    /// The folder whose files ReStuff will run in place of the game's scripts, if there is one.
    std::optional<fs::path> luaMods;
    /// Present if the user's own arguments make the program play another folder.
    std::optional<fs::path> otherGame;

    /// The folder by which the game is known in the configuration, whichever part of it was opened.
    fs::path game;
    /// Present if the user has made a new choice. It is remembered once the program has started.
    std::optional<LaunchChoice> toRemember;

    /// "ReStuff", "NaughtyBearRecomp", or the emulator's file name.
    std::string title() const;
};

/// Writes nothing. Raises an Error if the chosen program does not exist, or if there is nothing that an emulator could
/// start.
Launch findLaunch(const Scope& scope, const LaunchChoice& choice = {});

/// Drops the program and the arguments that are remembered for this game.
void forgetLaunch(const Scope& scope);

/// The game runs on when this is destroyed. For one thread at a time.
class RunningGame {
public:
    RunningGame(std::shared_future<int> exitCode, ScriptErrorLog log)
        : exitCode_(std::move(exitCode)), log_(std::move(log)) {}

    /// None if the game still runs after that long.
    std::optional<int> exitCode(std::chrono::milliseconds patience = {}) const;
    /// The errors that the log has gained since the last call; one that repeats is given once. Call it once more after
    /// the game has ended. Without a workspace, they do not say who changed the script.
    std::vector<ScriptError> newErrors(const Workspace* workspace);

private:
    std::shared_future<int> exitCode_;
    ScriptErrorLog log_;
};

/// Does not wait. With Starter::None it raises an Error with Remedy::ChooseProgram. A game that shares the console
/// prints to it, and is stopped by Ctrl+C there. With a workspace, it warns of changes that `lua_mods` hides.
RunningGame startGame(const Launch& launch, const Workspace* workspace, const Feedback& feedback = {},
                      bool sharesConsole = false);

}  // namespace lupatch
