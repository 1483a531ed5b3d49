// The two running totals give a rising map from original scores to new ones. Each threshold goes through that map,
// and is then rounded as far as its step and its neighbours allow. What the user did to it comes on top, as a factor.
#include "score/balance.h"

#include <cmath>
#include <limits>

namespace lupatch::score {
namespace {

constexpr double kUnbounded = std::numeric_limits<double>::infinity();

/// Where an original threshold lands. Any number in (low, high] is reached at the same step.
struct Landing {
    double exact = 0;
    double low = -kUnbounded;
    double high = 0;
};

using Landings = std::map<double, Landing>;

/// Plays the steps, and notes where the new total stands as the original one passes each threshold.
void findLandings(PlayRun& run, Landings& landings, const ForEachStep& forEachStep) {
    auto next = landings.begin();
    double bestOriginal = 0;
    double bestNow = 0;
    run.afterAward = [&](uint64_t /*step*/) {
        const double original = run.original().total();
        const double now = run.now().total();
        for (; next != landings.end() && reaches(original, next->first); ++next) {
            next->second = {bestNow + (next->first - bestOriginal) * ((now - bestNow) / (original - bestOriginal)),
                            bestNow, now};
        }
        bestOriginal = std::max(bestOriginal, original);
        bestNow = std::max(bestNow, now);
    };
    forEachStep([&](const PlayStep& step) { run.apply(step); });
    run.afterAward = nullptr;
    if (bestOriginal == 0) fail("the play earns no points in the original game, so there is nothing to balance by");
    for (; next != landings.end(); ++next)
        next->second = {bestNow > 0 ? next->first * (bestNow / bestOriginal) : next->first, bestNow, kUnbounded};
}

/// The roundest number near the landing that keeps its step, and if it can, its order among its neighbours.
std::optional<Number> roundedLanding(const Landings& landings, Landings::const_iterator at, Kind kind) {
    const Landing& landing = at->second;
    const auto halfway = [&](Landings::const_iterator other) { return (landing.exact + other->second.exact) / 2; };
    const double below = at == landings.begin() ? -kUnbounded : halfway(std::prev(at));
    const double above = std::next(at) == landings.end() ? kUnbounded : halfway(std::next(at));

    std::vector<double> candidates;
    if (std::abs(landing.exact - at->first) < 1e-6) candidates.push_back(at->first);
    for (int digits = 3; digits <= 12; ++digits) {
        const double rounded = Number::parse(fmt::format("{:.{}g}", landing.exact, digits)).value().asDouble();
        if (rounded > below && rounded < above) candidates.push_back(rounded);
    }
    candidates.insert(candidates.end(), {std::floor(landing.exact), std::ceil(landing.exact), landing.exact});
    for (const double candidate : candidates) {
        const auto number = Number::decimal(candidate).as(kind);
        if (number && candidate > landing.low && candidate <= landing.high) return number;
    }
    return std::nullopt;
}

/// One copy of a threshold, and what it is to become.
struct Threshold {
    const Copy* copy = nullptr;
    double intent = 1;
    /// For a medal, the position of the next lower one of its set in the same script.
    std::optional<size_t> below;

    double original() const { return copy->original->value.asDouble(); }
};

std::vector<Threshold> thresholdsToBalance(const BearRules& rules, const PlayOptions& options, const Edits& edits,
                                           const ThresholdPast& past) {
    std::vector<CellSet> sets = {{"", gatesOf(rules, options)}, {"", medalsOf(rules, options)}};
    if (options.level.empty() && options.grades.empty()) {
        sets = rules.levels;
        sets.insert(sets.end(), rules.gradeSets.begin(), rules.gradeSets.end());
    }
    std::vector<Threshold> thresholds;
    for (const CellSet& set : sets) {
        std::map<const Script*, std::optional<size_t>> lastMedal;
        for (const Cell& cell : set.cells) {
            for (const Copy& copy : cell.copies()) {
                // A threshold that the start already reached has no step to keep.
                if (!copy.original || copy.original->isComputed() || copy.use->isComputed() ||
                    copy.original->value.asDouble() <= 0)
                    continue;
                thresholds.push_back(
                    {&copy, past.intentOf(copy, edits, cell.copies().size() == 1), lastMedal[copy.script]});
                if (copy.use->role == Role::Grade) lastMedal[copy.script] = thresholds.size() - 1;
            }
        }
    }
    return thresholds;
}

/// The balanced number times the intent, in its own kind.
std::optional<Number> withIntent(std::optional<Number> balanced, double intent) {
    if (!balanced || std::abs(intent - 1) < 1e-12) return balanced;
    const double exact = balanced->asDouble() * intent;
    if (!std::isfinite(exact)) return std::nullopt;
    if (balanced->kind() == Kind::Integer) return Number::decimal(std::round(exact)).as(Kind::Integer);
    return Number::parse(fmt::format("{:.11e}", exact));
}

/// True if the number is also used for something other than a threshold, which balancing must not change.
bool alsoPays(const Game& game, const Copy& copy) {
    return std::ranges::any_of(copy.sharedWith(), [&](const std::string& name) {
        const Role role = game.tables().numbers().find(name).value().use().role;
        return role != Role::Unlock && role != Role::Grade;
    });
}

}  // namespace

Balanced balance(const Game& game, const Edits& edits, const FileFilter& prefer, const PlayOptions& options,
                 const ThresholdPast& past, const ForEachStep& forEachStep) {
    game.requireOriginals();
    PlayRun run(Reading(game, edits, prefer), options);
    const std::vector<Threshold> thresholds = thresholdsToBalance(run.rules(), options, edits, past);
    Landings landings;
    for (const Threshold& threshold : thresholds) landings.try_emplace(threshold.original());
    findLandings(run, landings, forEachStep);

    Balanced result{.edits = edits, .notes = run.notes(), .assumptions = run.assumed(options.assumptions)};
    for (const Threshold& threshold : thresholds) {
        const Copy& copy = *threshold.copy;
        const std::string name = game.tables().cellOf(copy).name();
        const Kind kind = copy.use->value.kind();
        auto number = withIntent(roundedLanding(landings, landings.find(threshold.original()), kind), threshold.intent);
        if (number && threshold.below) {
            const Threshold& lower = thresholds[*threshold.below];
            const double least = result.edits.valueOf(*lower.copy).asDouble();
            if (lower.original() < threshold.original() && number->asDouble() <= least) {
                number = Number::decimal(std::floor(least) + 1).as(kind);
                result.notes.push_back(name + " is put just above " + game.tables().cellOf(*lower.copy).name() +
                                       ", so that the medals stay in order");
            }
        }
        if (!number) {
            result.notes.push_back(name +
                                   " is left as it is: the step that reached it no longer raises the total enough");
        } else if (*number != edits.valueOf(copy) && alsoPays(game, copy)) {
            result.notes.push_back(name + " is left as it is: its number also feeds " +
                                   game.tables().otherCellsOf(copy)[0]);
        } else if (*number != edits.valueOf(copy)) {
            result.edits.set(copy, *number);
            result.proposals[copy.use->name][number->asDouble()] = threshold.intent;
        }
    }
    return result;
}

}  // namespace lupatch::score
