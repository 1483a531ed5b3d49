// Finds rules that make no sense.
#pragma once

#include "change/edits.h"
#include "kano/rules.h"

namespace lupatch::score {

struct Finding {
    bool isError = false;
    std::string text;
    /// The values that it is about.
    std::vector<std::string> names;

    auto operator<=>(const Finding&) const = default;  // NOLINT(modernize-use-nullptr): a clang-tidy 14 bug
};

using RowOfTable = std::pair<const Table*, const TableRow*>;

/// The game as it would be with the edits. Errors come first. `kanoRules` is empty for a game that is none.
std::vector<Finding> check(const Game& game, const Edits& edits, const kano::Rules& kanoRules);

/// Gives what `check` would, from the findings for other edits and the changes in which those differ from these. It
/// looks only at what these changes can bear on, so that it can run after each key.
std::vector<Finding> checkAgain(const Game& game, const Edits& edits, const kano::Rules& kanoRules,
                                std::vector<Finding> before, const std::vector<Change>& differences);

/// Those about a value that the edits change.
std::vector<Finding> checkEdits(const Game& game, const Edits& edits);

}  // namespace lupatch::score
