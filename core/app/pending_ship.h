// The editor's pending changes, as parts that can be shipped or held back copy by copy.
#pragma once

#include "app/change_report.h"
#include "app/plan.h"
#include "app/session.h"

namespace lupatch {

/// It never changes once made, so plans can be worked out on another thread.
class PendingShip {
public:
    explicit PendingShip(const Session& session);

    const Game& game() const { return *game_; }
    /// One for each of the layer's values, then for each of its scripts and of its records, and one for all choices
    /// about mods.
    size_t tickCount() const;
    bool hasOnlyValues() const { return tickCount() == edits_.layer().values.size(); }
    bool shipsModChoices(const Ticks& ticks) const { return !mods_.empty() && ticks.back(); }

    /// With the effects of a plan, it also has the diffs of code, and all else that would be written.
    ChangeReport report(const Effects& effects = {}) const;

    /// The ticked changes. A value that unticked code adds cannot ship without it, and is left out.
    Edits ticked(const Ticks& ticks) const;
    /// The values and scripts whose copies would differ afterwards.
    std::vector<std::string> leftUneven(const Ticks& ticks) const;
    Plan plan(const Ticks& ticks, const Feedback& feedback = {}) const;

private:
    WorkspacePointer workspace_;
    GamePointer game_;
    Edits edits_;
    ModChoices mods_;
};

}  // namespace lupatch
