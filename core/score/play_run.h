// Scores a play twice at once: as the game is, edits included, and as it first was.
#pragma once

#include "score/bear_rules.h"
#include "score/play.h"

namespace lupatch::score {

/// The game's formula is native code and undocumented, so these are guesses that the user can change.
struct Assumptions {
    double gain = 1;
    /// Combo score lost a second. None takes the current step's third value.
    std::optional<double> decay = 0;
    /// Patterns that overrule the catalog.
    std::vector<std::string> bonus;
    std::vector<std::string> notBonus;

    /// The gain and decay that were fitted and kept for this game, if any were.
    std::optional<std::pair<double, std::optional<double>>> kept;

    /// `name` is what a play calls the award.
    bool isBonus(const Cell& award, const std::string& name) const;
    /// Says which of the gain and decay in use are the kept ones. Empty if neither is.
    std::string keptText() const;
    std::string text() const;
};

struct PlayOptions {
    Assumptions assumptions;
    /// Empty for none.
    std::string level;
    /// Empty for the level's own medals.
    std::string grades;
};

std::vector<Cell> gatesOf(const BearRules& rules, const PlayOptions& options);
std::vector<Cell> medalsOf(const BearRules& rules, const PlayOptions& options);

/// A gate, bridge or grade, and the step that first reached it. Step 0 is the start.
struct Milestone {
    Rung rung;
    std::optional<uint64_t> step;
};

/// The play in one version of the game.
class Scorer {
public:
    Scorer(const BearRules& rules, const Reading& reading, const PlayOptions& options);

    struct State {
        Tally<float> tally;
        float comboScore = 0;

        bool operator==(const State&) const = default;
    };

    /// Returns the multiplier that applied.
    double award(double points, bool isBonus, uint64_t step);
    void wait(double seconds);
    void reset() { state_.comboScore = 0; }
    /// Empties the total and the bar, and takes other rates. The milestones stay as they are.
    void restart(double gain, std::optional<double> decay);

    const State& state() const { return state_; }
    double total() const { return state_.tally.total; }
    double multiplier() const { return bar_.multiplierAt(state_.comboScore); }
    const ComboBar& bar() const { return bar_; }
    const std::vector<Milestone>& gates() const { return gates_; }
    const std::vector<Milestone>& grades() const { return grades_; }
    std::vector<std::string> unlocked() const;
    /// Empty for none.
    std::string medal() const;

private:
    void markMilestones(uint64_t step);

    ComboBar bar_;
    double gain_;
    std::optional<double> decay_;
    State state_;
    Ladder gradeLadder_;
    std::vector<Milestone> gates_;
    std::vector<Milestone> grades_;
};

/// What one line of the play did. A repeated event is several steps.
struct StepResult {
    uint64_t firstStep = 0;
    uint64_t lastStep = 0;
    std::string text;
    /// These are for events only.
    std::optional<double> points;
    bool isBonus = false;
    double firstMultiplier = 1;
    double lastMultiplier = 1;
    double earned = 0;
    double total = 0;
    double originalTotal = 0;
};

/// What an event of a play is worth.
struct Award {
    std::string name;
    double points = 0;
    double originalPoints = 0;
    bool isBonus = false;
};

/// A line of a play. The award is null unless it is an event, and belongs to the PlayRun.
struct Move {
    PlayStep step;
    const Award* award = nullptr;
};

/// A total that the real game showed, and the model's total after the same step.
struct SeenTotal {
    uint64_t step = 0;
    double seen = 0;
    double model = 0;
};

class PlayRun {
public:
    PlayRun(BearRules rules, Reading reading, PlayOptions options);
    PlayRun(const Reading& reading, PlayOptions options)
        : PlayRun(BearRules(reading.game()), reading, std::move(options)) {}

    StepResult apply(const PlayStep& step);
    /// Looks up the play's events without playing them.
    std::vector<Move> movesOf(const ForEachStep& forEachStep);

    const Reading& reading() const { return reading_; }
    const PlayOptions& options() const { return options_; }
    const std::vector<SeenTotal>& seen() const { return seen_; }
    /// The text of these assumptions, and what is assumed of the score events if the play has used one.
    std::string assumed(const Assumptions& assumptions) const;
    const BearRules& rules() const { return rules_; }
    const Scorer& now() const { return now_; }
    const Scorer& original() const { return original_; }
    /// What the user should know about how the values were read.
    std::vector<std::string> notes() const;

    /// Called after each award that changes either total or bar, with its step.
    std::function<void(uint64_t step)> afterAward;

private:
    const Award& awardFor(const std::string& event);
    void repeat(const Award& award, StepResult& result);

    Reading reading_;
    PlayOptions options_;
    BearRules rules_;
    Scorer now_;
    Scorer original_;
    std::unordered_map<std::string, Award> awards_;
    std::vector<SeenTotal> seen_;
    bool usesEvents_ = false;
    uint64_t steps_ = 0;
};

}  // namespace lupatch::score
