// The two running totals give a rising map from original scores to new ones. Each threshold goes through that map,
// and is then rounded as far as its step and its neighbours allow.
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
void findLandings(PlayRun& run, Landings& landings, const std::function<void(const TakeStep&)>& forEachStep) {
    auto next = landings.begin();
    for (; next != landings.end() && next->first <= 0; ++next) next->second.exact = next->first;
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

std::vector<const Copy*> thresholdCopies(const BearRules& rules, const PlayOptions& options) {
    std::vector<ValueSet> sets;
    if (!options.level.empty()) sets.push_back(rules.level(options.level));
    if (!options.grades.empty()) sets.push_back(rules.gradeSet(options.grades));
    if (sets.empty()) {
        sets = rules.levels;
        sets.insert(sets.end(), rules.gradeSets.begin(), rules.gradeSets.end());
    }
    std::vector<const Copy*> copies;
    for (const ValueSet& set : sets) {
        for (const Value* value : set.values) {
            for (const Copy& copy : value->copies) {
                if (copy.original && !copy.original->isComputed() && !copy.use->isComputed()) copies.push_back(&copy);
            }
        }
    }
    return copies;
}

/// True if the number is also used for something other than a threshold, which balancing must not change.
bool alsoPays(const Game& game, const Copy& copy) {
    return std::ranges::any_of(copy.sharedWith(), [&](const std::string& name) {
        const Role role = game.find(name)->use().role;
        return role != Role::Unlock && role != Role::Grade;
    });
}

}  // namespace

std::vector<std::string> balance(const Game& game, Edits& edits, const FileFilter& prefer, const PlayOptions& options,
                                 const std::function<void(const TakeStep&)>& forEachStep) {
    game.requireOriginals();
    PlayRun run(Reading(game, edits, prefer), options);
    const std::vector<const Copy*> copies = thresholdCopies(run.rules(), options);
    Landings landings;
    for (const Copy* copy : copies) landings.try_emplace(copy->original->value.asDouble());
    findLandings(run, landings, forEachStep);

    std::vector<std::string> notes = run.notes();
    for (const Copy* copy : copies) {
        const auto number =
            roundedLanding(landings, landings.find(copy->original->value.asDouble()), copy->use->value.kind());
        if (number && *number != edits.valueOf(*copy) && alsoPays(game, *copy)) {
            notes.push_back(copy->use->name + " is left as it is: its number also feeds " + copy->sharedWith()[0]);
        } else if (number) {
            edits.set(*copy, *number);
        } else {
            notes.push_back(copy->use->name +
                            " is left as it is: the step that reached it no longer raises the total enough");
        }
    }
    return notes;
}

}  // namespace lupatch::score
