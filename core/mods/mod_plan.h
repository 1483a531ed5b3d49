// What applying or removing mods would do. Nothing here writes.
#pragma once

#include "app/ship.h"
#include "mods/mod_file.h"

namespace lupatch {

/// One value that a mod wants otherwise than another mod, or than the user's own edit.
struct Conflict {
    std::string name;
    std::string holder;
    Number current;
    std::string mod;
    Number wanted;

    std::string text() const;
};

struct ModPlan {
    Edits edits;
    std::vector<AppliedMod> mods;
    /// The plan settles these by `preferNew`.
    std::vector<Conflict> conflicts;
    /// Signs of another edition of the game. The plan skips a missing value, and sets one with another original.
    std::vector<std::string> mismatches;
    std::vector<std::string> notes;
};

/// A mod with the name of an applied one replaces it.
ModPlan planApplying(const Game& game, const HistoryView& history, const std::vector<Mod>& mods, bool preferNew);

/// Each value goes back to what another mod or the user had given it. One that was edited since stays.
ModPlan planRemoving(const Game& game, const HistoryView& history, std::string_view name);

struct ModState {
    AppliedMod mod;
    size_t values = 0;
    /// Those that no longer have the mod's number.
    size_t overridden = 0;
};

std::vector<ModState> appliedMods(const Game& game, const HistoryView& history);

}  // namespace lupatch
