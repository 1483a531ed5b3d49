// How a game differs from another, or from its own original.
#pragma once

#include "change/edits.h"

namespace lupatch {

/// One copy of a value. A side is null where it has no such value.
struct Difference {
    std::string name;
    std::string file;
    const Use* before = nullptr;
    const Use* after = nullptr;
};

/// Points into both games.
struct Comparison {
    std::vector<Difference> values;
    /// Whatever else differs, in words: code, other records, files.
    std::vector<std::string> others;
};

Comparison compareGames(const Game& before, const Game& after);
Comparison compareWithOriginal(const Game& game);

}  // namespace lupatch
