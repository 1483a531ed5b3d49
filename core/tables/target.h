// A value or a cell as people know it, and what else in the game it leads to.
#pragma once

#include "tables/tables.h"

namespace lupatch {

/// What an edit can be aimed at. It points into the game.
struct Target {
    /// The cell's name if there is one, and otherwise the value's.
    std::string name;
    /// Empty for a cell that the script does not write.
    std::span<const Copy> copies;
    std::optional<Cell> cell;

    bool isInherited() const { return cell && cell->isInherited(); }
    /// None if it is empty or computed.
    std::optional<DatumType> type() const;
    /// What it means, in a few words. Empty if that is not known.
    std::string label() const;
};

Target targetOf(const Cell& cell);
Target targetOf(const Game& game, const Value& value);
/// By the full name of a value or of a cell.
std::optional<Target> findTarget(const Game& game, std::string_view name);

/// The symbols or names that the cell's column is known to take, in order. Empty for a column of free words or numbers.
std::vector<std::string> choicesFor(const Game& game, const Cell& cell);

/// The game text that a hash or a name stands for. Failing that, it is the text that names the target's row.
std::optional<Cell> textBehind(const Game& game, const Target& target);

}  // namespace lupatch
