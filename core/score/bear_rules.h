// Naughty Bear's rules, put together from the roles and names of its values.
#pragma once

#include "score/parts.h"
#include "score/reading.h"

namespace lupatch::score {

/// Null where the script gives no such number.
struct ComboStepValues {
    const Value* multiplier = nullptr;
    const Value* threshold = nullptr;
    const Value* extra = nullptr;
};

/// Values that belong together, such as a level's gates or one set of grades.
struct ValueSet {
    std::string name;
    std::vector<const Value*> values;
};

class BearTables;

struct BearRules {
    explicit BearRules(const Game& game);

    /// By what the user typed: the set's own name, or its level's. The Error suggests near names.
    const std::vector<const Value*>& gradeSet(std::string_view name) const;
    /// These are found when they are first needed, and copies of the rules share them. See score/bear_tables.h.
    const BearTables& tables() const;

    std::vector<ComboStepValues> steps;
    const Value* comboMax = nullptr;
    std::vector<const Value*> awards;
    /// The gates and bridges of each level that has a script of rules.
    std::vector<ValueSet> levels;
    /// Each from bronze up.
    std::vector<ValueSet> gradeSets;

private:
    struct LazyTables;

    const Game* game_;
    std::shared_ptr<LazyTables> tables_;
};

/// The rungs that have a number.
Ladder ladderOf(const std::vector<const Value*>& values, const Reading& reading);

/// "gold" for grade.1.gold.
std::string medalOf(std::string_view gradeName);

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
