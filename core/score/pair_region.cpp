#include "score/pair_region.h"

#include <algorithm>

namespace lupatch::score {

void PairBounds::include(const PairBounds& other) {
    gain = {std::min(gain.low, other.gain.low), std::max(gain.high, other.gain.high)};
    decay = {std::min(decay.low, other.decay.low), std::max(decay.high, other.decay.high)};
}

bool PairBounds::contains(const PairBounds& other) const {
    return gain.low <= other.gain.low && gain.high >= other.gain.high && decay.low <= other.decay.low &&
           decay.high >= other.decay.high;
}

PairBounds PairRegion::bounds() const {
    return {rangeOf({.perGain = 1}), rangeOf({.perDecay = 1})};
}

RatePair PairRegion::centre() const {
    RatePair centre;
    for (const RatePair& corner : corners) {
        centre.gain += corner.gain / static_cast<double>(corners.size());
        centre.decay += corner.decay / static_cast<double>(corners.size());
    }
    return centre;
}

Range PairRegion::rangeOf(const ComboFormula& formula) const {
    const double first = formula.at(corners.front());
    Range range{first, first};
    for (const RatePair& corner : corners) {
        const double amount = formula.at(corner);
        range = {std::min(range.low, amount), std::max(range.high, amount)};
    }
    return range;
}

PairRegion PairRegion::cutOffBelow(const ComboFormula& formula, double amount) {
    PairRegion below;
    std::vector<RatePair> kept;
    for (size_t i = 0; i < corners.size(); ++i) {
        const RatePair from = corners[i];
        const RatePair to = corners[(i + 1) % corners.size()];
        const double fromHeight = formula.at(from) - amount;
        const double toHeight = formula.at(to) - amount;
        if (fromHeight >= 0) kept.push_back(from);
        if (fromHeight <= 0) below.corners.push_back(from);
        if (fromHeight * toHeight >= 0) continue;
        // Weighting both ends keeps the digits of a crossing that lies near zero on a long edge.
        const double span = toHeight - fromHeight;
        kept.push_back({(from.gain * toHeight - to.gain * fromHeight) / span,
                        (from.decay * toHeight - to.decay * fromHeight) / span});
        below.corners.push_back(kept.back());
    }
    corners = std::move(kept);
    return below;
}

}  // namespace lupatch::score
