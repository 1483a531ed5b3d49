// How a game differs from another, or from its own original.
#pragma once

#include "game/game.h"

namespace lupatch {

/// One copy of a value. A side is null where it has no such value.
struct Difference {
    /// As the later game calls it, if that has it.
    std::string name;
    std::string file;
    const Use* before = nullptr;
    const Use* after = nullptr;
    /// The script of the earlier game, if that has it.
    ScriptCopy from;
};

/// One copy of a script whose statements differ.
struct CodeDifference {
    ScriptCopy before;
    ScriptCopy after;
    /// Where each value of the later script is in the earlier one.
    Places places;

    std::string text() const;
};

/// Points into both games.
struct Comparison {
    std::vector<Difference> values;
    std::vector<CodeDifference> code;
    /// Whatever else differs, in words: other records, and scripts or files that only one side has.
    std::vector<std::string> others;
};

/// A value is compared with itself, even where added code has shifted its name.
Comparison compareGames(const Game& before, const Game& after);

}  // namespace lupatch
