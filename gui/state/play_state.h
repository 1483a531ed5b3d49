// The play that the user is trying the edits with, and its level and assumptions. The tabs of the lower pane share it.
#pragma once

#include "app/session.h"
#include "score/play_run.h"

namespace lupatch::gui {

/// A short play from the game's own awards, so that there is something to see at once. Its bonuses are one level's.
score::Play suggestPlay(const score::BearRules& rules, const std::string& level);

class PlayState {
public:
    /// Keeps the play and the choices where it is the same game, perhaps with other code.
    void load(GamePointer game, bool sameGame);
    const GamePointer& game() const { return game_; }
    const score::BearRules& rules() const { return *rules_; }
    /// False for a game whose scripts have no award that a play could name.
    bool hasAwards() const;

    const score::Play& play() const { return play_; }
    score::ForEachStep steps() const;
    /// One step of undo. Changes to the amount of one row that follow each other are one step together.
    void setPlay(score::Play play, std::optional<size_t> amountInRow = {});
    /// Raises an Error if the game lacks one of the events.
    void requireKnownEvents(const score::Play& play) const;
    bool canUndo() const { return !undo_.empty(); }
    bool canRedo() const { return !redo_.empty(); }
    void undo() { takeStep(undo_, redo_); }
    void redo() { takeStep(redo_, undo_); }

    const score::PlayOptions& options() const { return options_; }
    /// The level brings its own medals. A play that the user has not touched becomes that level's suggestion.
    void chooseLevel(const std::string& level);
    /// Empty for the level's own.
    void chooseMedals(const std::string& set);
    void assume(score::Assumptions assumptions);
    /// Takes the gain and decay that are kept for the game, or the defaults.
    void takeKeptFit();
    /// Why the kept fit cannot be read, or empty.
    const std::string& fitProblem() const { return fitProblem_; }
    /// Where copies differ, these containers' count.
    const FileFilter& preferred() const { return preferred_; }
    void prefer(FileFilter files);

    /// Changes with the game, the play and the assumptions, but not with the level.
    uint64_t revision() const { return revision_; }

private:
    void takeStep(std::vector<score::Play>& from, std::vector<score::Play>& to);

    GamePointer game_;
    std::unique_ptr<score::BearRules> rules_;
    score::Play play_;
    bool isSuggested_ = true;
    std::vector<score::Play> undo_;
    std::vector<score::Play> redo_;
    std::optional<size_t> amountInRow_;
    score::PlayOptions options_;
    FileFilter preferred_;
    std::string fitProblem_;
    uint64_t revision_ = 0;
};

}  // namespace lupatch::gui
