// Convex regions in the plane of gain and decay, which the fit cuts ever smaller.
#pragma once

#include <vector>

#include "lua/catalog/catalog.h"

namespace lupatch::score {

struct RatePair {
    double gain = 0;
    double decay = 0;
};

/// The combo score as it depends on the pair, within one region.
struct ComboFormula {
    double perGain = 0;
    double perDecay = 0;
    double constant = 0;

    double at(RatePair pair) const { return perGain * pair.gain + perDecay * pair.decay + constant; }
};

/// The smallest rectangle around some pairs.
struct PairBounds {
    Range gain;
    Range decay;

    static PairBounds of(RatePair pair) { return {{pair.gain, pair.gain}, {pair.decay, pair.decay}}; }
    void include(const PairBounds& other);
    bool contains(const PairBounds& other) const;
};

struct PairRegion {
    std::vector<RatePair> corners;

    PairBounds bounds() const;
    RatePair centre() const;
    /// The lowest and highest amount that the formula gives here.
    Range rangeOf(const ComboFormula& formula) const;
    /// Keeps the part in which the formula gives at least this amount, and returns the rest.
    PairRegion cutOffBelow(const ComboFormula& formula, double amount);
};

}  // namespace lupatch::score
