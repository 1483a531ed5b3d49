// The game as a mod finds it: with the enabled mods that lie below it.
#pragma once

#include "change/edits.h"
#include "resolve/originals.h"

namespace lupatch {

class ModsBelow {
public:
    explicit ModsBelow(Originals& originals) : originals_(originals) {}

    /// The mod must stay where it is, unchanged.
    void add(const Layer& mod) { mods_.push_back(&mod); }

    const std::vector<const Layer*>& mods() const { return mods_; }
    /// The same for the same changes in the same order.
    const Digest& digest();
    /// With their code, and then that of `above`. It has the values that the code was written with.
    GamePointer gameWithCodeOf(const Layer& above);
    /// What they make of the values of such a game.
    const Edits& valuesIn(const GamePointer& game);

private:
    Originals& originals_;
    std::vector<const Layer*> mods_;

    // Each result is brought up to date with only the mods that have been added since, so a long list takes linear
    // time.
    Digest digest_;
    size_t modsInDigest_ = 0;
    GamePointer game_;
    Edits values_;
    std::map<ValueKey, ValueClaims> claims_;
    size_t modsInValues_ = 0;
};

}  // namespace lupatch
