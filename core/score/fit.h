// Finds the gain and decay that best explain the totals which a player saw in the real game.
#pragma once

#include "score/play_run.h"

namespace lupatch::score {

struct Fit {
    /// One best pair. No decay stands for the current step's third value, as in Assumptions.
    double gain = 1;
    std::optional<double> decay;
    /// The points by which the model misses what was earned between one seen total and the next, added up.
    double error = 0;
    /// Every pair that does as well lies within these, though not every pair within them does.
    Range gainRange;
    /// Absent if no number does as well as the step's third value.
    std::optional<Range> decayRange;
    bool extraFits = false;
    /// False if the search stopped at its limit, so that the ranges may be too wide and a better pair may exist.
    bool isComplete = true;
    /// With the best pair.
    std::vector<SeenTotal> seen;

    bool settlesGain() const;
    bool settlesDecay() const;
    /// In sentences.
    std::vector<std::string> summary() const;
};

/// `run` gives the rules and which awards are bonuses, and must not have been played.
Fit fitAssumptions(PlayRun& run, const ForEachStep& forEachStep);

}  // namespace lupatch::score
