// Searches for the gains and decays under which the model gives the totals that were seen.
#pragma once

#include "score/pair_region.h"
#include "score/play_run.h"

namespace lupatch::score {

constexpr RatePair kLargestPair{1000, 1'000'000};

/// One award, wait, reset or seen total. `amount` is its points, seconds or total.
struct FitStep {
    PlayStep::Type type = PlayStep::Type::Event;
    double amount = 0;
    bool isBonus = false;
};

struct PairsFound {
    RatePair best;
    double error = 0;
    /// Around all pairs that do as well as the best.
    PairBounds bounds;
    /// False if the search ran out of work. The bounds then also cover what it had not ruled out.
    bool isComplete = true;
};

/// `start` is a scorer that has not played. With `byExtra` the bar falls by each step's third value, and the pairs'
/// decay means nothing.
PairsFound searchPairs(const Scorer& start, const std::vector<FitStep>& steps, bool byExtra);

}  // namespace lupatch::score
