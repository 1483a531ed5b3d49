// Finds rules that make no sense.
#pragma once

#include "change/edits.h"
#include "checks/check_code.h"
#include "score/parts.h"

namespace lupatch::score {

struct Finding {
    bool isError = false;
    std::string text;
    /// The script names of the values that it is about, and the names of their cells.
    std::vector<std::string> names;
    std::vector<std::string> cells = names;
    /// Known or nearly certain to stop the game. A hang is also an error.
    bool isHang = false;
    /// Only for a finding about code.
    std::optional<checks::CodeLocation> code;

    /// True also if only its line has moved.
    bool isSameAs(const Finding& other) const {
        return code && other.code ? code->subject == other.code->subject && isHang == other.isHang : *this == other;
    }

    auto operator<=>(const Finding&) const = default;  // NOLINT(modernize-use-nullptr): a clang-tidy 14 bug
};

Finding warningAbout(const Game& game, std::initializer_list<Cell> cells, std::string text);

/// A finding for each rung that is not above the one before it.
std::vector<Finding> checkOrder(const Game& game, const Ladder& ladder);

using RowOfTable = std::pair<const Table*, const TableRow*>;

/// The game as it would be with the edits. Errors come first. For `before`, see checks::checkCode.
std::vector<Finding> check(const Game& game, const Edits& edits, const Game* before = nullptr);

/// Gives what `check` would, from the findings for other edits and the copies in which those differ from these. It
/// looks only at what these copies can bear on, so that it can run after each key.
std::vector<Finding> checkAgain(const Game& game, const Edits& edits, std::vector<Finding> before,
                                const std::vector<Copy>& differing);

/// Those about a value that the edits change.
std::vector<Finding> checkEdits(const Game& game, const Edits& edits);

}  // namespace lupatch::score
