#include "score/fit.h"

#include <cmath>

#include "base/text.h"
#include "score/pair_search.h"

namespace lupatch::score {
namespace {

constexpr size_t kMostFitSteps = 100'000;

std::vector<FitStep> fitStepsOf(const std::vector<Move>& moves) {
    std::vector<FitStep> steps;
    uint64_t count = 0;
    for (const auto& [step, award] : moves) {
        count += step.stepCount();
        if (count > kMostFitSteps) fail("a play to fit can have at most {} steps", kMostFitSteps);
        if (award) {
            steps.insert(steps.end(), step.count, FitStep{step.type, award->points, award->isBonus});
        } else {
            steps.push_back({step.type, step.type == PlayStep::Type::Seen ? step.total : step.seconds});
        }
    }
    return steps;
}

/// To four digits, and outwards, so that nothing which fits is left outside.
Range roundedOutwards(Range range, double best) {
    const auto rounded = [](double amount, bool up) {
        if (amount < 1e-9) return 0.0;
        const double scale = std::pow(10.0, std::max(0.0, 3 - std::floor(std::log10(amount))));
        return (up ? std::ceil(amount * scale - 1e-5) : std::floor(amount * scale + 1e-5)) / scale;
    };
    return {std::min(rounded(range.low, false), best), std::max(rounded(range.high, true), best)};
}

std::string fittingRangeText(Range range, double largest) {
    if (range.high >= largest) return range.low == 0 ? "anything" : plainFigure(range.low) + " or more";
    return fmt::format("{} to {}", plainFigure(range.low), plainFigure(range.high));
}

Fit bestOf(const PairsFound& byNumber, const PairsFound& byExtra) {
    Fit fit{.error = std::min(byNumber.error, byExtra.error),
            .extraFits = byExtra.error <= byNumber.error,
            .isComplete = byNumber.isComplete && byExtra.isComplete};
    const bool numberFits = byNumber.error <= byExtra.error;
    const PairsFound& best = numberFits ? byNumber : byExtra;
    PairBounds bounds = best.bounds;
    if (fit.extraFits) bounds.include(byExtra.bounds);
    fit.gain = best.best.gain;
    fit.gainRange = roundedOutwards(bounds.gain, fit.gain);
    if (numberFits) {
        fit.decay = best.best.decay;
        fit.decayRange = roundedOutwards(best.bounds.decay, best.best.decay);
    }
    return fit;
}

}  // namespace

bool Fit::settlesGain() const {
    return gainRange.low > 0 || gainRange.high < kLargestPair.gain;
}

bool Fit::settlesDecay() const {
    return !decayRange || decayRange->low > 0 || decayRange->high < kLargestPair.decay;
}

std::vector<std::string> Fit::summary() const {
    std::vector<std::string> lines;
    const std::string pair = fmt::format("gain {}, decay {}", plainFigure(gain), decay ? plainFigure(*decay) : "extra");
    if (error == 0) {
        lines.push_back(fmt::format("An exact fit of {}: {}.", counted(seen.size(), "seen total"), pair));
    } else {
        lines.push_back(fmt::format("No pair {}. The nearest is {}, which misses by {} points in all.",
                                    isComplete ? "fits" : "that fits was found", pair, plainFigure(error)));
        lines.emplace_back("An event may be missing from the play, a total may be mistyped, or the model is wrong.");
    }
    if (!settlesGain() && !settlesDecay()) {
        lines.emplace_back(
            "The data settles nothing: any gain and any decay can do as well. Note the total after several awards in a "
            "row, and again after a wait and one more award.");
    } else {
        lines.push_back(fmt::format("Pairs that do as well have a gain of {} and a decay of {}{}.",
                                    fittingRangeText(gainRange, kLargestPair.gain),
                                    decayRange ? fittingRangeText(*decayRange, kLargestPair.decay) : "extra",
                                    decayRange && extraFits ? ", or extra" : ""));
        if (!settlesGain()) lines.emplace_back("The data does not settle the gain. Note more awards in a row.");
        if (!settlesDecay()) lines.emplace_back("The data does not settle the decay. Note an award after a wait.");
    }
    if (!isComplete)
        lines.emplace_back("The search stopped at its limit, so the ranges may be too wide. Note totals more often.");
    return lines;
}

Fit fitAssumptions(PlayRun& run, const ForEachStep& forEachStep) {
    std::vector<Move> moves = run.movesOf(forEachStep);
    while (!moves.empty() && moves.back().step.type != PlayStep::Type::Seen) moves.pop_back();
    if (moves.empty()) fail("the play has no line such as 'seen 12500', so there is nothing to fit");
    const std::vector<FitStep> steps = fitStepsOf(moves);
    Fit fit = bestOf(searchPairs(run.now(), steps, false), searchPairs(run.now(), steps, true));

    PlayOptions options = run.options();
    options.assumptions.gain = fit.gain;
    options.assumptions.decay = fit.decay;
    PlayRun fitted(run.rules(), run.reading(), options);
    for (const Move& move : moves) fitted.apply(move.step);
    fit.seen = fitted.seen();
    return fit;
}

}  // namespace lupatch::score
