#include "state/play_state.h"

#include "app/scoring.h"
#include "base/text.h"
#include "score/bear_tables.h"

namespace lupatch::gui {
namespace {

constexpr size_t kPlayUndoSteps = 100;
constexpr int kSuggestedOfEachGroup = 2;

template <class Set>
bool hasSetNamed(const std::vector<Set>& sets, const std::string& name) {
    return std::ranges::count(sets, name, &Set::name) != 0;
}

std::string firstLevelOf(const score::BearRules& rules) {
    const std::vector<score::Level>& levels = rules.tables().levels();
    const auto gated = std::ranges::find_if(levels, [](const score::Level& level) { return !level.gates.empty(); });
    if (gated != levels.end()) return gated->name;
    return levels.empty() ? "" : levels.front().name;
}

}  // namespace

score::Play suggestPlay(const score::BearRules& rules, const std::string& level) {
    score::Play play;
    std::map<std::string_view, int> taken;
    for (const Cell& award : rules.awards) {
        const bool isOfAnotherLevel = award.use().name.starts_with("rules.") &&
                                      rules.tables().level(split(award.use().name, '.')[1]).name != level;
        if (!award.use().isComputed() && !isOfAnotherLevel && ++taken[award.use().group] <= kSuggestedOfEachGroup)
            play.push_back({score::PlayStep::Type::Event, award.use().name});
    }
    return play;
}

void PlayState::load(GamePointer game, bool sameGame) {
    const uint64_t revision = revision_;
    if (!sameGame) *this = {};
    game_ = std::move(game);
    rules_ = std::make_unique<score::BearRules>(*game_);
    revision_ = revision + 1;
    if (!sameGame) takeKeptFit();
    if (!hasSetNamed(rules_->gradeSets, options_.grades)) options_.grades.clear();
    if (!hasSetNamed(rules_->tables().levels(), options_.level)) chooseLevel(firstLevelOf(*rules_));
}

bool PlayState::hasAwards() const {
    return !rules_->awards.empty() || !rules_->tables().events().empty();
}

score::ForEachStep PlayState::steps() const {
    return [this](const score::TakeStep& take) { std::ranges::for_each(play_, take); };
}

void PlayState::setPlay(score::Play play, std::optional<size_t> amountInRow) {
    if (play == play_) return;
    if (!amountInRow || amountInRow != amountInRow_) undo_.push_back(std::move(play_));
    if (undo_.size() > kPlayUndoSteps) undo_.erase(undo_.begin());
    redo_.clear();
    amountInRow_ = amountInRow;
    play_ = std::move(play);
    isSuggested_ = false;
    ++revision_;
}

void PlayState::requireKnownEvents(const score::Play& play) const {
    const Edits none;
    score::PlayRun run(*rules_, score::Reading(*game_, none), {});
    run.movesOf([&](const score::TakeStep& take) { std::ranges::for_each(play, take); });
}

void PlayState::takeStep(std::vector<score::Play>& from, std::vector<score::Play>& to) {
    if (from.empty()) return;
    to.push_back(std::move(play_));
    play_ = std::move(from.back());
    from.pop_back();
    amountInRow_.reset();
    ++revision_;
}

void PlayState::chooseLevel(const std::string& level) {
    options_.level = level;
    // Where the scripts link no medals to any level, a set has to be chosen for there to be medals at all.
    const std::vector<score::CellSet>& sets = rules_->gradeSets;
    if (rules_->tables().otherMedals().size() < sets.size()) {
        options_.grades.clear();
    } else if (options_.grades.empty() && !sets.empty()) {
        options_.grades = sets.front().name;
    }
    if (!isSuggested_) return;
    play_ = suggestPlay(*rules_, level);
    ++revision_;
}

void PlayState::chooseMedals(const std::string& set) {
    options_.grades = set;
}

void PlayState::assume(score::Assumptions assumptions) {
    options_.assumptions = std::move(assumptions);
    ++revision_;
}

void PlayState::takeKeptFit() {
    fitProblem_.clear();
    try {
        score::Assumptions assumptions = assumptionsFor(game_->scope());
        assumptions.bonus = options_.assumptions.bonus;
        assumptions.notBonus = options_.assumptions.notBonus;
        assume(std::move(assumptions));
    } catch (const Error& error) {
        fitProblem_ = error.what();
    }
}

void PlayState::prefer(FileFilter files) {
    preferred_ = std::move(files);
    ++revision_;
}

}  // namespace lupatch::gui
