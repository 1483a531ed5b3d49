// Naughty Bear's rules, put together from the roles and script names of its values.
#pragma once

#include "score/parts.h"
#include "score/reading.h"

namespace lupatch::score {

/// None where the script gives no such number.
struct ComboStepCells {
    std::optional<Cell> multiplier;
    std::optional<Cell> threshold;
    std::optional<Cell> extra;
};

/// Cells that belong together, such as a level's gates or one set of grades.
struct CellSet {
    std::string name;
    std::vector<Cell> cells;
};

class BearTables;

struct BearRules {
    explicit BearRules(const Game& game);

    /// By what the user typed: the set's own name, or its level's. The Error suggests near names.
    const std::vector<Cell>& gradeSet(std::string_view name) const;
    /// These are found when they are first needed, and copies of the rules share them. See score/bear_tables.h.
    const BearTables& tables() const;

    std::vector<ComboStepCells> steps;
    std::optional<Cell> comboMax;
    std::vector<Cell> awards;
    /// The gates and bridges of each level that has a script of rules.
    std::vector<CellSet> levels;
    /// Each from bronze up.
    std::vector<CellSet> gradeSets;

private:
    struct LazyTables;

    const Game* game_;
    std::shared_ptr<LazyTables> tables_;
};

/// The rungs that have a number.
Ladder ladderOf(const std::vector<Cell>& cells, const Reading& reading);

/// Such as "gold".
std::string medalOf(const Cell& grade);

struct ComboBar {
    ComboBar(const BearRules& rules, const Reading& reading);

    /// 1 below the first step.
    double multiplierAt(double comboScore) const;
    double extraAt(double comboScore) const;

    Ladder ladder;
    std::vector<double> multipliers;
    std::vector<double> extras;
    std::optional<double> max;
};

}  // namespace lupatch::score
