// What a user does with mods.
#pragma once

#include "app/plan.h"
#include "mods/install.h"
#include "mods/mod_file.h"

namespace lupatch {

/// Gives the mod the game's differences from `against`, or if that is null from its own original. Returns, in words,
/// each difference that the mod does not carry.
std::vector<std::string> fillMod(const GamePointer& game, const GamePointer& against, Mod& mod);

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

struct InstalledMod {
    LayerInfo info;
    size_t values = 0;
    /// Those that do not have the mod's value, because another layer wins or the script no longer has them.
    size_t overridden = 0;
};

/// Those that change something in the open part of the game. Later ones win.
std::vector<InstalledMod> installedMods(const Workspace& workspace);

}  // namespace lupatch
