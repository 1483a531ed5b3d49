// What the published descriptions say that the retail games hold.
#pragma once

#include "game/game.h"

namespace lupatch {

/// Always a count, so that no number of the game is shown.
struct Figure {
    std::string what;
    size_t published = 0;
    size_t found = 0;
    bool isMinimum = false;

    bool agrees() const { return isMinimum ? found >= published : found == published; }
};

struct PublishedComparison {
    /// Empty for what is neither of the two games.
    std::string_view game;
    std::vector<Figure> figures;
};

/// Goes by the original values, so that edits shipped with lupatch make no difference.
PublishedComparison compareWithPublished(const Game& game);

}  // namespace lupatch
