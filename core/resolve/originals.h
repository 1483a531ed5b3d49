// The game as it was before any change. Mods are resolved over it, so that no edit can shift what their names mean.
#pragma once

#include "change/compute.h"
#include "mods/edition.h"

namespace lupatch {

/// It makes each thing when it is first asked for, since most changes to a list of mods need none. For one thread.
class Originals {
public:
    /// Those of the game as it is now. `isOpen` tells whether a file of the history lies in the part that is open.
    Originals(GamePointer present, ScriptComputer& computer, std::function<bool(const std::string&)> isOpen = {})
        : present_(std::move(present)), computer_(computer), isOpen_(std::move(isOpen)) {}
    /// A game that is taken to be untouched, whatever its history says.
    static Originals untouched(const GamePointer& game, ScriptComputer& computer);

    const Game& game() { return *withCode({}); }
    const ScriptsByModName& scripts();
    /// As editionOf gives it.
    const std::string& edition() { return edition_ ? *edition_ : edition_.emplace(editionOf(game())); }
    /// With the code of these layers, from the bottom up and whether enabled or not, and with none of their values.
    GamePointer withCode(const std::vector<const Layer*>& layers);

    ScriptComputer& computer() const { return computer_; }
    bool isOpen(const std::string& file) const { return !isOpen_ || isOpen_(file); }
    /// False for a file that is not open, is gone or is damaged.
    bool canRead(const std::string& file) const;

private:
    GamePointer present_;
    ScriptComputer& computer_;
    std::function<bool(const std::string&)> isOpen_;
    GamePointer original_;
    std::optional<ScriptsByModName> scripts_;
    std::optional<std::string> edition_;
    /// The last game with code, since the next one that is asked for is often the same.
    GamePointer withCode_;
    std::string codeOfLast_;
};

}  // namespace lupatch
