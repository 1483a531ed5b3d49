#include "score/play_run.h"

#include <cmath>

#include "base/encoding.h"
#include "base/text.h"

namespace lupatch::score {
namespace {

std::vector<Milestone> milestonesOf(const Ladder& ladder) {
    std::vector<Milestone> milestones;
    milestones.reserve(ladder.rungs.size());
    for (const Rung& rung : ladder.rungs) milestones.push_back({rung});
    return milestones;
}

bool namesValue(const std::vector<std::string>& patterns, const Value& value) {
    return std::ranges::any_of(patterns, [&](const std::string& pattern) {
        return matchesPattern(pattern, value.name()) || matchesPattern(pattern + ".*", value.name());
    });
}

/// A short name counts among awards only, since nothing else can be an event.
const Value& findAward(const Game& game, const BearRules& rules, const std::string& event) {
    std::vector<std::string> below;
    std::vector<std::string_view> names;
    for (const Value* award : rules.awards) {
        if (award->name() == event) return *award;
        if (award->name().starts_with(event + ".")) below.push_back(award->name());
        names.push_back(award->name());
    }
    if (below.size() == 1) return *game.find(below[0]);
    if (!below.empty()) fail("the event '{}' is ambiguous: it could be {}", event, listSome(below));
    if (game.find(event)) fail("{} is no award, so it cannot be an event", event);
    const std::string hint = suggestFrom(event, names);
    failWith(hint.empty() ? Remedy::ListEvents : Remedy::None, "unknown event '{}'.{}", printable(event), hint);
}

}  // namespace

bool Assumptions::isBonus(const Value& award) const {
    return !namesValue(notBonus, award) && (award.use().role == Role::Bonus || namesValue(bonus, award));
}

std::string Assumptions::text() const {
    return fmt::format(
        "Assumed, as the game's formula is not known: an award adds points x multiplier, then points x {} to the bar; "
        "the bar falls by {} a second; level and game-event bonuses{}{} are not multiplied.",
        plainFigure(gain), decay ? plainFigure(*decay) : "the step's third value",
        bonus.empty() ? "" : " and " + join(bonus, ", "),
        notBonus.empty() ? "" : ", but for " + join(notBonus, ", ") + ",");
}

Scorer::Scorer(const BearRules& rules, const Reading& reading, const PlayOptions& options)
    : bar_(rules, reading), gain_(options.assumptions.gain), decay_(options.assumptions.decay) {
    for (Rung& step : bar_.ladder.rungs) step.threshold = static_cast<float>(step.threshold);
    if (!options.level.empty()) gates_ = milestonesOf(ladderOf(rules.level(options.level).values, reading));
    if (!options.grades.empty()) gradeLadder_ = ladderOf(rules.gradeSet(options.grades).values, reading);
    grades_ = milestonesOf(gradeLadder_);
    markMilestones(0);
}

void Scorer::markMilestones(uint64_t step) {
    for (std::vector<Milestone>* list : {&gates_, &grades_}) {
        for (Milestone& milestone : *list) {
            if (!milestone.step && reaches(total(), milestone.rung.threshold)) milestone.step = step;
        }
    }
}

double Scorer::award(double points, bool isBonus, uint64_t step) {
    const double applied = isBonus ? 1 : multiplier();
    state_.tally.award(points, applied);
    if (!isBonus) {
        const float raised = state_.comboScore + static_cast<float>(points) * static_cast<float>(gain_);
        state_.comboScore = std::max(0.0F, bar_.max ? std::min(raised, static_cast<float>(*bar_.max)) : raised);
    }
    if (!std::isfinite(total())) fail("at step {} the total passes what a 32-bit float can hold", step);
    markMilestones(step);
    return applied;
}

void Scorer::wait(double seconds) {
    const auto lost = static_cast<float>(seconds * decay_.value_or(bar_.extraAt(state_.comboScore)));
    state_.comboScore = std::max(0.0F, state_.comboScore - lost);
}

std::vector<std::string> Scorer::unlocked() const {
    std::vector<std::string> names;
    for (const Milestone& gate : gates_) {
        if (gate.step) names.push_back(gate.rung.name);
    }
    return names;
}

std::string Scorer::medal() const {
    const auto grade = gradeLadder_.at(total());
    return grade ? medalOf(gradeLadder_.rungs[*grade].name) : "";
}

PlayRun::PlayRun(const Reading& reading, PlayOptions options)
    : reading_(reading),
      options_(std::move(options)),
      rules_(reading.game()),
      now_(rules_, reading_, options_),
      original_(rules_, reading_.original(), options_) {
    for (const auto* patterns : {&options_.assumptions.bonus, &options_.assumptions.notBonus}) {
        for (const std::string& pattern : *patterns) matchValues(reading.game(), pattern);
    }
}

const PlayRun::Award& PlayRun::awardFor(const std::string& event) {
    if (const auto known = awards_.find(event); known != awards_.end()) return known->second;
    const Value& value = findAward(reading_.game(), rules_, event);
    const auto points = reading_.of(value);
    if (!points) fail("{} is computed by the script ({}), so its points are not known", value.name(), value.use().text);
    return awards_[event] = {value.name(), *points, reading_.original().of(value).value_or(0),
                             options_.assumptions.isBonus(value)};
}

void PlayRun::repeat(const Award& award, StepResult& result) {
    result.points = award.points;
    result.isBonus = award.isBonus;
    for (uint64_t step = result.firstStep; step <= result.lastStep; ++step) {
        const auto before = std::pair(now_.state(), original_.state());
        result.lastMultiplier = now_.award(award.points, award.isBonus, step);
        original_.award(award.originalPoints, award.isBonus, step);
        if (step == result.firstStep) result.firstMultiplier = result.lastMultiplier;
        // Once a float is too large to take the award, no later repeat changes anything.
        if (before == std::pair(now_.state(), original_.state())) break;
        if (afterAward) afterAward(step);
    }
}

StepResult PlayRun::apply(const PlayStep& step) {
    StepResult result{.firstStep = steps_ + 1, .lastStep = steps_ + step.count, .earned = -now_.total()};
    PlayStep named = step;
    if (step.type == PlayStep::Type::Event) {
        const Award& award = awardFor(step.event);
        named.event = award.name;
        repeat(award, result);
    } else {
        for (Scorer* scorer : {&now_, &original_})
            step.type == PlayStep::Type::Wait ? scorer->wait(step.seconds) : scorer->reset();
        result.firstMultiplier = result.lastMultiplier = now_.multiplier();
    }
    steps_ = result.lastStep;
    result.text = named.text();
    result.total = now_.total();
    result.earned += result.total;
    result.originalTotal = original_.total();
    return result;
}

std::vector<std::string> PlayRun::notes() const {
    std::vector<std::string> notes = reading_.notes();
    if (now_.bar().ladder.rungs.empty()) notes.emplace_back("there is no combo ladder here, so every multiplier is 1");
    return notes;
}

}  // namespace lupatch::score
