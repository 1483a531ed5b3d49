// The same game, seen another way.
#pragma once

#include "files/script_reader.h"
#include "game/game.h"

namespace lupatch {

/// Other code for one script of a game.
struct ScriptReplacement {
    ScriptCopy copy;
    Payload payload;
    Places places;
    std::vector<std::string> givenNames;
    /// Only a game that is shown or checked needs it.
    std::shared_ptr<const AuthoredCode> authored;
};

/// A string that a language file is to have.
struct AddedString {
    const GameFile* file = nullptr;
    uint32_t hash = 0;
};

/// The game as it would be with that code, and with those strings, which have no words yet. Its files and scripts are
/// in the same order.
GamePointer gameWithScripts(const Game& game, const std::vector<ScriptReplacement>& replacements, ScriptReader& reader,
                            const std::vector<AddedString>& strings = {});

/// The game without the files of these names in the history, and with the added ones.
GamePointer gameWithOtherFiles(const Game& game, const std::set<std::string>& removed, std::vector<GameFile> added);

/// The game as it was before lupatch changed it. A file that has a kept original is read from there.
GamePointer originalGame(const GamePointer& game);

}  // namespace lupatch
