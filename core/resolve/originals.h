// The game as it was before any change. Mods are resolved over it, so that no edit can shift what their names mean.
#pragma once

#include "change/compute.h"
#include "mods/edition.h"

namespace lupatch {

/// It makes each thing when it is first asked for, since most changes to a list of mods need none. For one thread.
class Originals {
public:
    /// Those of the game as it is now. `isOpen` tells whether a file of the history lies in the part that is open.
    Originals(GamePointer present, ScriptComputer& computer, std::function<bool(const std::string&)> isOpen = {});
    /// A game that is taken to be untouched, whatever its history says.
    static Originals untouched(const GamePointer& game, ScriptComputer& computer);

    const Game& game() { return *withCode({}); }
    const ScriptsByModName& scripts();
    /// As editionOf gives it.
    const std::string& edition() { return edition_ ? *edition_ : edition_.emplace(editionOf(game())); }
    /// With the code of these layers, from the bottom up and whether enabled or not, and with none of their values.
    GamePointer withCode(const std::vector<const Layer*>& layers);

    /// The containers that mods add count as originals too. These take the place of those that it has now, unless that
    /// is fixed. They are named as in the history. Returns whether anything differs. Earlier games stay valid.
    bool setAddedFiles(const std::map<std::string, Blob>& files);
    void fixAddedFiles() { hasFixedFiles_ = true; }
    bool isAdded(const GameFile& file) const { return added_.contains(file.historyName); }
    /// A container in the folder where most of the game's own are. Null if it has none, or only one file is open.
    const GameFile* typicalContainer() const;

    ScriptComputer& computer() const { return computer_; }
    bool isOpen(const std::string& file) const { return !isOpen_ || isOpen_(file); }
    /// False for a file that is not open, is gone or is damaged.
    bool canRead(const std::string& file) const;

private:
    GamePointer present_;
    ScriptComputer& computer_;
    std::function<bool(const std::string&)> isOpen_;
    GamePointer original_;
    std::map<std::string, Digest> added_;
    bool hasFixedFiles_ = false;
    std::vector<GamePointer> earlierGames_;
    std::optional<ScriptsByModName> scripts_;
    std::optional<std::string> edition_;
    /// The last game with code, since the next one that is asked for is often the same.
    GamePointer withCode_;
    std::string codeOfLast_;
};

/// The name that a file has if it lies beside the one with the name `neighbour`.
std::string nameBeside(const std::string& neighbour, const std::string& bareName);

}  // namespace lupatch
