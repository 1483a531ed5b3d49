// Tries all that lupatch does on a game, in memory. The result holds no game data and no path, so it can be shared.
#pragma once

#include "game/game.h"

namespace lupatch {

struct Tally {
    size_t passed = 0;
    size_t tried = 0;

    void add(bool pass, size_t count = 1) {
        passed += pass ? count : 0;
        tried += count;
    }
};

struct Diagnosis {
    /// How many files there are of each format.
    std::map<std::string, size_t> formats;
    Tally filesRebuilt;
    Tally filesEdited;
    /// These three count identical scripts once.
    Tally scriptsRebuilt;
    Tally functionsExact;
    Tally valuesEdited;
    /// An inexact function is no fault, since it is marked as such.
    std::vector<Problem> faults;
};

Diagnosis diagnose(const Game& game, const Feedback& feedback = {});

}  // namespace lupatch
