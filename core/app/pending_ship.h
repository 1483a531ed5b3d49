// The editor's pending changes, as parts that can be shipped or held back copy by copy.
#pragma once

#include "app/change_report.h"
#include "app/plan.h"

namespace lupatch {

/// It never changes once made, so plans can be worked out on another thread.
class PendingShip {
public:
    /// The edits lie on `game`.
    PendingShip(WorkspacePointer workspace, GamePointer game, Edits edits)
        : workspace_(std::move(workspace)), game_(std::move(game)), edits_(std::move(edits)) {}

    const Game& game() const { return *game_; }
    /// One for each of the layer's values, and then one for each of its scripts.
    size_t tickCount() const { return edits_.layer().values.size() + edits_.layer().code.size(); }
    bool hasCode() const { return !edits_.layer().code.empty(); }

    /// What the pending code does by itself. This takes as long as a plan.
    Effects effectsOfCode(const Feedback& feedback = {}) const;
    /// Until the effects of the code are known, it lists the scripts without their diffs.
    ChangeReport report(const Effects& ofCode = {}) const;

    /// The ticked changes. A value that unticked code adds cannot ship without it, and is left out.
    Edits ticked(const Ticks& ticks) const;
    /// The values and scripts whose copies would differ afterwards.
    std::vector<std::string> leftUneven(const Ticks& ticks) const;
    Plan plan(const Ticks& ticks, const Feedback& feedback = {}) const;

private:
    WorkspacePointer workspace_;
    GamePointer game_;
    Edits edits_;
};

}  // namespace lupatch
