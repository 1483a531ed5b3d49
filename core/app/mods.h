// What a user does with mods.
#pragma once

#include "app/plan.h"
#include "mods/install.h"
#include "mods/mod_file.h"

namespace lupatch {

struct MakeOptions {
    /// An untouched game to compare with. Null for the game's own original.
    GamePointer against;
    /// Leaves out what other mods did.
    bool onlyMine = false;
};

/// Gives the mod the game's changes. Returns, in words, each difference that the mod does not carry.
std::vector<std::string> fillMod(const Workspace& workspace, const MakeOptions& options, Mod& mod);

/// The mod with only the chosen ones of its values and then its patches, counted in that order.
Mod chosenPartOf(const Mod& mod, const std::vector<bool>& chosen);

struct ModsPlan {
    /// It has settled the conflicts as preferred, and skips what the mods want of values that the game lacks.
    Plan plan;
    std::vector<Conflict> conflicts;
    /// Signs that a mod was made for another edition of the game.
    std::vector<std::string> mismatches;

    /// Raises an Error unless the user has accepted the mismatches and chosen a side for the conflicts.
    void requireAnswers(bool acceptsMismatches, bool hasChosen) const;
};

/// A mod with the name of an installed one replaces it.
ModsPlan planApplyingMods(const WorkspacePointer& workspace, const std::vector<Mod>& mods, Prefer prefer,
                          const Feedback& feedback = {});

Plan planRemovingMod(const WorkspacePointer& workspace, std::string_view name, const Feedback& feedback = {});

/// A mod that is switched off keeps its place, and all that it holds.
Plan planSwitchingMod(const WorkspacePointer& workspace, std::string_view name, bool enabled,
                      const Feedback& feedback = {});

/// Puts these mods in this order, above any that are not named. Then only the order decides between mods.
Plan planOrderingMods(const WorkspacePointer& workspace, const std::vector<std::string>& names,
                      const Feedback& feedback = {});

}  // namespace lupatch
