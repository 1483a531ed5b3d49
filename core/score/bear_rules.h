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

struct BearRules {
    explicit BearRules(const Game& game);

    /// By what the user typed; the Error suggests near names.
    const ValueSet& level(std::string_view name) const;
    const ValueSet& gradeSet(std::string_view name) const;

    std::vector<ComboStepValues> steps;
    const Value* comboMax = nullptr;
    std::vector<const Value*> awards;
    std::vector<ValueSet> levels;
    /// Each from bronze up.
    std::vector<ValueSet> gradeSets;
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
