#include "score/play_run.h"

#include <cmath>

#include "base/encoding.h"
#include "base/text.h"
#include "game/suggest.h"
#include "score/bear_tables.h"

namespace lupatch::score {
namespace {

std::vector<Milestone> milestonesOf(const Ladder& ladder) {
    std::vector<Milestone> milestones;
    milestones.reserve(ladder.rungs.size());
    for (const Rung& rung : ladder.rungs) milestones.push_back({rung});
    return milestones;
}

bool namesAward(const std::vector<std::string>& patterns, const std::string& name) {
    return std::ranges::any_of(patterns, [&](const std::string& pattern) {
        return matchesPattern(pattern, name) || matchesPattern(pattern + ".*", name);
    });
}

/// A short name counts among awards only, since nothing else can be an event.
std::optional<Cell> findAward(const BearRules& rules, const std::string& event) {
    std::vector<std::string> below;
    std::optional<Cell> found;
    const std::string prefix = event + ".";
    for (const Cell& award : rules.awards) {
        if (award.use().name == event) return award;
        if (!award.use().name.starts_with(prefix)) continue;
        below.push_back(award.name());
        found = award;
    }
    if (below.size() > 1) fail("the event '{}' is ambiguous: it could be {}", event, listSome(below));
    return found;
}

[[noreturn]] void failUnknownEvent(const Game& game, const BearRules& rules, const std::string& event) {
    if (game.tables().numbers().find(event)) fail("{} is no award, so it cannot be an event", event);
    std::vector<std::string_view> names = {"seen", "wait", "reset"};
    for (const Cell& award : rules.awards) names.push_back(award.use().name);
    for (const ScoreEvent& known : rules.tables().events()) names.push_back(known.name);
    const std::string hint = suggestFrom(event, names);
    failWith(hint.empty() ? Remedy::ListEvents : Remedy::None, "unknown event '{}'.{}", printable(event), hint);
}

}  // namespace

std::vector<Cell> gatesOf(const BearRules& rules, const PlayOptions& options) {
    return options.level.empty() ? std::vector<Cell>() : rules.tables().level(options.level).gates;
}

std::vector<Cell> medalsOf(const BearRules& rules, const PlayOptions& options) {
    if (!options.grades.empty()) return rules.gradeSet(options.grades);
    return options.level.empty() ? std::vector<Cell>() : rules.tables().level(options.level).medals;
}

bool Assumptions::isBonus(const Cell& award, const std::string& name) const {
    const auto names = [&](const std::vector<std::string>& patterns) {
        return namesAward(patterns, name) || namesAward(patterns, name + ".points") ||
               namesAward(patterns, award.use().name);
    };
    return !names(notBonus) && (award.use().role == Role::Bonus || names(bonus));
}

std::string Assumptions::keptText() const {
    if (!kept || (kept->first != gain && kept->second != decay)) return {};
    const std::string_view one = kept->first == gain ? "gain comes" : "decay comes";
    return fmt::format("The {} from the fit that is kept for this game.",
                       *kept == std::pair(gain, decay) ? "gain and decay come" : one);
}

std::string Assumptions::text() const {
    return fmt::format(
        "Assumed, as the game's formula is not known: an award adds points x multiplier, then points x {} to the bar; "
        "the bar falls by {} a second; level and game-event bonuses{}{} are not multiplied.{}",
        plainFigure(gain), decay ? plainFigure(*decay) : "the step's third value",
        bonus.empty() ? "" : " and " + join(bonus, ", "),
        notBonus.empty() ? "" : ", but for " + join(notBonus, ", ") + ",", keptText().empty() ? "" : " " + keptText());
}

Scorer::Scorer(const BearRules& rules, const Reading& reading, const PlayOptions& options)
    : bar_(rules, reading), gain_(options.assumptions.gain), decay_(options.assumptions.decay) {
    for (Rung& step : bar_.ladder.rungs) step.threshold = static_cast<float>(step.threshold);
    gates_ = milestonesOf(ladderOf(gatesOf(rules, options), reading));
    gradeLadder_ = ladderOf(medalsOf(rules, options), reading);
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

void Scorer::restart(double gain, std::optional<double> decay) {
    state_ = {};
    gain_ = gain;
    decay_ = decay;
}

std::vector<std::string> Scorer::unlocked() const {
    std::vector<std::string> names;
    for (const Milestone& gate : gates_) {
        if (gate.step) names.push_back(gate.rung.cell.use().name);
    }
    return names;
}

std::string Scorer::medal() const {
    const auto grade = gradeLadder_.at(total());
    return grade ? medalOf(gradeLadder_.rungs[*grade].cell) : "";
}

PlayRun::PlayRun(BearRules rules, Reading reading, PlayOptions options)
    : reading_(std::move(reading)),
      options_(std::move(options)),
      rules_(std::move(rules)),
      now_(rules_, reading_, options_),
      original_(rules_, reading_.original(), options_) {
    for (const auto* patterns : {&options_.assumptions.bonus, &options_.assumptions.notBonus}) {
        for (const std::string& pattern : *patterns) {
            if (!pattern.starts_with("event.") || !rules_.tables().findEvent(pattern))
                matchCells(reading_.game(), pattern);
        }
    }
}

const Award& PlayRun::awardFor(const std::string& event) {
    if (const auto known = awards_.find(event); known != awards_.end()) return known->second;
    std::optional<Cell> value = findAward(rules_, event);
    const ScoreEvent* defined = value ? nullptr : rules_.tables().findEvent(event);
    if (defined) value = defined->points;
    if (!value) failUnknownEvent(reading_.game(), rules_, event);
    const std::string& name = defined ? defined->name : value->use().name;
    const auto points = defined && !defined->hasNumber() ? std::nullopt : reading_.of(*value);
    if (!points) fail("{} is computed by the script ({}), so its points are not known", name, value->use().text);
    usesEvents_ = usesEvents_ || defined != nullptr;
    return awards_[event] = {name, *points, reading_.original().of(*value).value_or(0),
                             options_.assumptions.isBonus(*value, name)};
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

std::vector<Move> PlayRun::movesOf(const ForEachStep& forEachStep) {
    std::vector<Move> moves;
    forEachStep([&](const PlayStep& step) {
        moves.push_back({step, step.type == PlayStep::Type::Event ? &awardFor(step.event) : nullptr});
    });
    return moves;
}

StepResult PlayRun::apply(const PlayStep& step) {
    StepResult result{.firstStep = steps_ + 1, .lastStep = steps_ + step.stepCount(), .earned = -now_.total()};
    PlayStep named = step;
    if (step.type == PlayStep::Type::Event) {
        const Award& award = awardFor(step.event);
        named.event = award.name;
        repeat(award, result);
    } else if (step.type == PlayStep::Type::Seen) {
        seen_.push_back({steps_, step.total, now_.total()});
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

std::string PlayRun::assumed(const Assumptions& assumptions) const {
    return assumptions.text() + (usesEvents_ ? " " + rules_.tables().eventAssumption() : "");
}

std::vector<std::string> PlayRun::notes() const {
    std::vector<std::string> notes = reading_.notes();
    if (now_.bar().ladder.rungs.empty()) notes.emplace_back("there is no combo ladder here, so every multiplier is 1");
    if (!options_.level.empty() && medalsOf(rules_, options_).empty()) {
        notes.push_back(fmt::format(
            "the scripts do not show which medals belong to {}, so none count unless you choose a set of grades",
            rules_.tables().level(options_.level).name));
    }
    return notes;
}

}  // namespace lupatch::score
