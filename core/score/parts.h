// Ladders, awards and unlocks: the three parts that every rule system is made of.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tables/cell.h"

namespace lupatch::score {

/// An amount to reach: a combo step, a grade, a level, a gate.
struct Rung {
    Cell cell;
    double threshold = 0;
};

inline bool reaches(double amount, double threshold) {
    return amount >= threshold;
}

struct Ladder {
    std::vector<Rung> rungs;

    /// The last rung that the amount reaches.
    std::optional<size_t> at(double amount) const {
        for (size_t i = rungs.size(); i-- > 0;) {
            if (reaches(amount, rungs[i].threshold)) return i;
        }
        return std::nullopt;
    }
};

/// Adds up awards in the precision that its rule system uses.
template <class Real>
struct Tally {
    Real total = 0;

    Real award(double points, double times) {
        const Real earned = static_cast<Real>(points) * static_cast<Real>(times);
        total += earned;
        return earned;
    }

    bool operator==(const Tally&) const = default;
};

/// Something to unlock, and what stands in its way.
struct Unlock {
    std::string name;
    std::string title;
    std::vector<std::string> missing;

    bool isOpen() const { return missing.empty(); }
    /// `have` is none where nothing was recorded, which never suffices.
    void require(std::string_view what, std::optional<double> have, double need);
};

}  // namespace lupatch::score
