#pragma once

#include "game/game.h"

namespace lupatch {

/// Writes nothing into the game. A file or script that cannot be read becomes one of the game's problems.
GamePointer loadGame(const Scope& scope, const Catalog& catalog, const Feedback& feedback = {});

/// The files that have changed or gone since the game was read.
std::vector<std::string> changedOnDisk(const Game& game);

/// Reads the file again, and raises an Error if it is no longer the one that was loaded.
class OpenGameFile {
public:
    OpenGameFile(const GameFile& file, const Catalog& catalog, Purpose purpose = Purpose::Read);

    const InputFile& bytes() const { return input_; }
    const ScriptFile& scripts() const { return *scripts_; }

private:
    InputFile input_;
    std::unique_ptr<ScriptFile> scripts_;
};

/// Reads the whole file for one script. For many scripts, use forEachPayload.
Payload readPayload(const Game& game, const GameFile& file, const Script& script);

/// Calls `work` with the index and the payload of each copy, on several threads. Each file is read only once.
void forEachPayload(const Game& game, const std::vector<ScriptCopy>& copies, std::string_view stage,
                    const Feedback& feedback, const std::function<void(size_t, const Payload&)>& work);

}  // namespace lupatch
