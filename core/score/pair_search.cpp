// Totals move in steps, so there is no slope to follow. But as long as a set of pairs has taken the same course, its
// combo score is one linear formula in gain and decay. So the search plays whole regions of pairs at once, and cuts a
// region in two wherever its pairs part ways: at a step of the ladder, or at an end of the bar. The region with the
// least error so far goes on first. A pair only counts as the best once the real scorer has played it.
#include "score/pair_search.h"

#include <cmath>
#include <limits>
#include <span>

namespace lupatch::score {
namespace {

/// A region's step costs one unit of this, and a cut costs kWorkOfCut.
constexpr uint64_t kMostWork = 1'000'000;
constexpr uint64_t kWorkOfCut = 8;
/// Playing so few steps costs less than looking ahead over them.
constexpr size_t kShortStretch = 12;
/// Combo scores that are this close differ only by rounding.
constexpr double kComboTolerance = 1e-7;

/// Adds up by how much the model misses what was earned between one seen total and the next. Comparing the totals
/// themselves would count one forgotten event again at every later line.
struct Misses {
    double error = 0;
    double offset = 0;

    void see(double seen, float total) {
        const double now = static_cast<double>(total) - static_cast<double>(static_cast<float>(seen));
        // The game shows whole points.
        if (std::abs(now - offset) >= 1) error += std::abs(now - offset);
        offset = now;
    }
};

/// Pairs that have taken the same course up to the step at `next`.
struct Course {
    PairRegion region;
    size_t next = 0;
    ComboFormula combo;
    Tally<float> tally;
    Misses misses;
    /// No pair of the region can end with a smaller error.
    double leastError = 0;
};

bool goesLater(const Course& a, const Course& b) {
    return a.leastError != b.leastError ? a.leastError > b.leastError : a.next < b.next;
}

/// The least and the most that the ladder's steps give for any of these combo scores.
Range rangeOnLadder(const Ladder& ladder, const std::vector<double>& amounts, double belowAll, Range combo) {
    Range range{std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest()};
    for (size_t i = ladder.rungs.size(); i-- > 0;) {
        if (combo.high + kComboTolerance < ladder.rungs[i].threshold) continue;
        range = {std::min(range.low, amounts[i]), std::max(range.high, amounts[i])};
        if (combo.low + kComboTolerance >= ladder.rungs[i].threshold) return range;
    }
    return {std::min(range.low, belowAll), std::max(range.high, belowAll)};
}

/// The range of `sum + factor * amount`.
Range plusTimes(Range sum, double factor, Range amount) {
    return {sum.low + std::min(factor * amount.low, factor * amount.high),
            sum.high + std::max(factor * amount.low, factor * amount.high)};
}

double withDigits(double amount, int digits) {
    return amount < 1e-12 ? 0 : Number::parse(fmt::format("{:.{}e}", amount, digits - 1)).value().asDouble();
}

class PairSearch {
public:
    PairSearch(Scorer start, const std::vector<FitStep>& steps, bool byExtra)
        : scorer_(std::move(start)), steps_(steps), byExtra_(byExtra) {}

    PairsFound run() {
        tryRoundPairs();
        waiting_.push_back({{{{0, 0}, {kLargestPair.gain, 0}, kLargestPair, {0, kLargestPair.decay}}}});
        while (!waiting_.empty() && work_ < kMostWork) {
            std::ranges::pop_heap(waiting_, goesLater);
            Course course = std::move(waiting_.back());
            waiting_.pop_back();
            follow(course);
        }
        std::erase_if(waiting_, [&](const Course& course) { return !matters(course); });
        if (!waiting_.empty()) tryPairsOf(std::ranges::max_element(waiting_, {}, &Course::next)->region, 0);
        for (const Course& course : waiting_) found_.bounds.include(course.region.bounds());
        found_.isComplete = waiting_.empty();
        return found_;
    }

private:
    /// It stops once the error is past the best one.
    double errorOf(RatePair pair) {
        scorer_.restart(pair.gain, byExtra_ ? std::nullopt : std::optional(pair.decay));
        Misses misses;
        uint64_t number = 0;
        for (const FitStep& step : steps_) {
            number += step.type == PlayStep::Type::Seen ? 0 : 1;
            switch (step.type) {
                case PlayStep::Type::Event: scorer_.award(step.amount, step.isBonus, number); break;
                case PlayStep::Type::Wait: scorer_.wait(step.amount); break;
                case PlayStep::Type::Reset: scorer_.reset(); break;
                case PlayStep::Type::Seen: misses.see(step.amount, scorer_.state().tally.total); break;
            }
            if (misses.error > found_.error) break;
        }
        return misses.error;
    }

    void tryPair(RatePair pair) {
        const double error = errorOf(pair);
        if (error == found_.error) found_.bounds.include(PairBounds::of(pair));
        if (error >= found_.error) return;
        found_ = {pair, error, PairBounds::of(pair)};
        for (const auto& [itsError, bounds] : finished_) {
            if (itsError <= error) found_.bounds.include(bounds);
        }
    }

    /// The first of equally good pairs stays the best, so the defaults come first. These also give the search a bound.
    void tryRoundPairs() {
        for (const double gain : {1.0, 0.5, 2.0, 0.1, 0.2, 0.25, 0.05, 0.02, 0.01, 5.0, 10.0, 0.0}) {
            for (const double decay : {0.0, 1.0, 2.0, 5.0, 10.0, 20.0, 25.0, 50.0, 100.0, 200.0, 500.0, 1000.0}) {
                if (!byExtra_ || decay == 0) tryPair({gain, decay});
            }
        }
    }

    /// Tries ever longer figures until one has the wanted error. A round pair often lies right on an edge.
    void tryPairsOf(const PairRegion& region, double wanted) {
        const RatePair centre = region.centre();
        for (int digits = 1; digits <= 9 && found_.error > wanted; ++digits)
            tryPair({withDigits(centre.gain, digits), withDigits(centre.decay, digits)});
        for (const RatePair& corner : region.corners) {
            const RatePair round{withDigits(corner.gain, 4), withDigits(corner.decay, 4)};
            for (const RatePair pair : {round, {round.gain, centre.decay}, {centre.gain, round.decay}}) {
                if (found_.error > 0) tryPair(pair);
            }
        }
    }

    /// Whether the course can still give a better pair, or wider bounds.
    bool matters(const Course& course) const {
        return course.leastError < found_.error ||
               (course.leastError == found_.error && !found_.bounds.contains(course.region.bounds()));
    }

    void putAside(Course course) {
        waiting_.push_back(std::move(course));
        std::ranges::push_heap(waiting_, goesLater);
    }

    /// By how much every pair of the region must miss the next seen total. This plays the least and the most that the
    /// combo score can be, so that a hopeless region is not first cut into many pieces.
    double leastMissAhead(const Course& course) {
        const auto ahead = std::span(steps_).subspan(course.next);
        const auto soon = ahead.first(std::min(ahead.size(), kShortStretch));
        if (std::ranges::count(soon, PlayStep::Type::Seen, &FitStep::type) != 0) return 0;
        const ComboBar& bar = scorer_.bar();
        const PairBounds pairs = course.region.bounds();
        const double top = std::max(0.0, bar.max.value_or(std::numeric_limits<double>::max()));
        Range combo = course.region.rangeOf(course.combo);
        Range total{course.tally.total, course.tally.total};
        // The real total is a float, which rounds at each award.
        double slack = 1;
        for (const FitStep& step : ahead) {
            ++work_;
            if (step.type == PlayStep::Type::Seen) {
                const double wanted = static_cast<double>(static_cast<float>(step.amount)) + course.misses.offset;
                return std::max({0.0, total.low - slack - wanted, wanted - slack - total.high});
            }
            if (step.type == PlayStep::Type::Reset) {
                combo = {};
            } else if (step.type == PlayStep::Type::Wait) {
                combo = plusTimes(combo, -step.amount,
                                  byExtra_ ? rangeOnLadder(bar.ladder, bar.extras, 0, combo) : pairs.decay);
            } else {
                total = plusTimes(total, step.amount,
                                  step.isBonus ? Range{1, 1} : rangeOnLadder(bar.ladder, bar.multipliers, 1, combo));
                slack += 2e-7 * std::max(std::abs(total.low), std::abs(total.high));
                if (!step.isBonus) combo = plusTimes(combo, step.amount, pairs.gain);
            }
            combo = {std::clamp(combo.low, 0.0, top), std::clamp(combo.high, 0.0, top)};
        }
        return 0;
    }

    /// Where only a part of the region reaches the amount, the course goes on with that part. The rest waits, and will
    /// take this step again. `span` is the range of the formula in the region.
    bool reachesCombo(Course& course, const ComboFormula& combo, Range& span, double amount) {
        if (span.low >= amount - kComboTolerance) return true;
        if (span.high <= amount + kComboTolerance) return false;
        putAside({course.region.cutOffBelow(combo, amount), course.next, course.combo, course.tally, course.misses,
                  course.leastError});
        span.low = amount;
        work_ += kWorkOfCut;
        return true;
    }

    std::optional<size_t> rungOf(Course& course) {
        const std::vector<Rung>& rungs = scorer_.bar().ladder.rungs;
        Range span = course.region.rangeOf(course.combo);
        for (size_t i = rungs.size(); i-- > 0;) {
            if (reachesCombo(course, course.combo, span, rungs[i].threshold)) return i;
        }
        return std::nullopt;
    }

    ComboFormula keptOnBar(Course& course, const ComboFormula& combo) {
        const std::optional<double>& top = scorer_.bar().max;
        Range span = course.region.rangeOf(combo);
        if (top && reachesCombo(course, combo, span, *top)) return {.constant = std::max(0.0, *top)};
        return reachesCombo(course, combo, span, 0) ? combo : ComboFormula();
    }

    /// Every cut comes before any change to the course, since the part that is cut off starts the step afresh.
    void take(Course& course, const FitStep& step) {
        ComboFormula combo = course.combo;
        if (step.type == PlayStep::Type::Seen) {
            course.misses.see(step.amount, course.tally.total);
        } else if (step.type == PlayStep::Type::Reset) {
            course.combo = {};
        } else if (step.type == PlayStep::Type::Wait) {
            if (!byExtra_) {
                combo.perDecay -= step.amount;
            } else if (const auto rung = rungOf(course)) {
                combo.constant -= step.amount * scorer_.bar().extras[*rung];
            }
            course.combo = keptOnBar(course, combo);
        } else if (step.isBonus) {
            course.tally.award(step.amount, 1);
        } else {
            const auto rung = rungOf(course);
            combo.perGain += step.amount;
            course.combo = keptOnBar(course, combo);
            course.tally.award(step.amount, rung ? scorer_.bar().multipliers[*rung] : 1);
        }
    }

    void follow(Course& course) {
        if (!matters(course)) return;
        const double leastError = course.misses.error + leastMissAhead(course);
        if (leastError > course.leastError) {
            course.leastError = leastError;
            if (matters(course)) putAside(std::move(course));
            return;
        }
        while (course.next < steps_.size()) {
            take(course, steps_[course.next]);
            ++course.next;
            ++work_;
            if (course.misses.error <= course.leastError) continue;
            course.leastError = course.misses.error;
            if (matters(course)) putAside(std::move(course));
            return;
        }
        const double before = found_.error;
        finished_.emplace_back(course.misses.error, course.region.bounds());
        if (course.misses.error < before) {
            tryPairsOf(course.region, course.misses.error);
            work_ += steps_.size() * course.region.corners.size();
        }
        if (course.misses.error <= found_.error || found_.error < before) found_.bounds.include(course.region.bounds());
    }

    Scorer scorer_;
    const std::vector<FitStep>& steps_;
    bool byExtra_;
    PairsFound found_{.error = std::numeric_limits<double>::infinity()};
    /// A heap, by `goesLater`.
    std::vector<Course> waiting_;
    /// The error and bounds of each region that has come to the end of the play.
    std::vector<std::pair<double, PairBounds>> finished_;
    uint64_t work_ = 0;
};

}  // namespace

PairsFound searchPairs(const Scorer& start, const std::vector<FitStep>& steps, bool byExtra) {
    return PairSearch(start, steps, byExtra).run();
}

}  // namespace lupatch::score
