// What a plan does to a game, for people to read before or after it is shipped.
#pragma once

#include "change/change.h"
#include "change/compute.h"
#include "score/check.h"

namespace lupatch {

struct Effects {
    /// One for each copy. The changed ones come first, in the game's order.
    std::vector<Change> values;
    std::vector<Change> code;
    /// What `check` says of the values that change, or would newly say of the code.
    std::vector<score::Finding> findings;
    /// Those of them that are hangs, and that the game does not have already. They stop the ship. A mistake in a mod is
    /// not among them, since a player cannot mend it.
    std::vector<score::Finding> hangs;
    /// What else the user should know, such as changes that cannot be placed.
    std::vector<std::string> notes;
};

/// One script of a game, and what it is to become.
struct ScriptTransition {
    ScriptCopy copy;
    const ScriptClaims* claimsBefore = nullptr;
    const ScriptClaims* claimsAfter = nullptr;
    std::shared_ptr<const ComputedScript> after;
};

/// The containers that mods bring and take away in one ship.
struct ContainerChanges {
    /// By their names in the history. One that is replaced is also among the added ones.
    std::set<std::string> removed;
    std::vector<GameFile> added;
    /// What the layers make of the scripts in the added ones.
    std::map<ScriptKey, std::pair<const ScriptClaims*, std::shared_ptr<const ComputedScript>>> scripts;

    bool empty() const { return removed.empty() && added.empty(); }
};

Effects effectsOf(const Game& game, const std::vector<ScriptTransition>& transitions,
                  const ContainerChanges& containers, ScriptComputer& computer);

}  // namespace lupatch
