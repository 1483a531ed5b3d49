// The editor's pending changes, as parts that can be shipped or held back copy by copy.
#pragma once

#include "app/change_report.h"
#include "app/plan.h"

namespace lupatch {

/// It never changes once made, so plans can be worked out on another thread.
class PendingShip {
public:
    /// `game` has the pending code in it, and `changes` point into that game.
    PendingShip(WorkspacePointer workspace, GamePointer game, std::vector<Change> changes, const ChangeSet& pending);

    const Game& game() const { return *game_; }
    /// Two names of one literal share a tick.
    size_t tickCount() const { return valueTicks_ + code_.size(); }
    bool hasCode() const { return !code_.empty(); }

    /// What the pending code does by itself. This takes as long as a plan.
    Effects effectsOfCode(const Feedback& feedback = {}) const;
    /// Until the effects of the code are known, it lists the scripts without their diffs.
    ChangeReport report(const Effects& ofCode = {}) const;

    std::vector<Change> tickedValues(const Ticks& ticks) const;
    /// The ticked changes. A value that unticked code adds cannot ship without it, and is left out.
    ChangeSet ticked(const Ticks& ticks) const;
    /// The values and scripts whose copies would differ afterwards.
    std::vector<std::string> leftUneven(const Ticks& ticks) const;
    Plan plan(const Ticks& ticks, const Feedback& feedback = {}) const;

private:
    WorkspacePointer workspace_;
    GamePointer game_;
    std::vector<Change> changes_;
    std::vector<size_t> tickOfChange_;
    size_t valueTicks_ = 0;
    /// Their ticks follow those of the values.
    std::map<ScriptKey, CodeChange> code_;
};

}  // namespace lupatch
