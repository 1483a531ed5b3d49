// Applying mods: new ones, and new versions of those that are there.
#pragma once

#include "app/plan.h"
#include "mods/mod.h"
#include "mods/options.h"
#include "mods/profile.h"
#include "resolve/conflicts.h"

namespace lupatch {

struct ModsPlan {
    /// It has settled the conflicts as preferred, and skips what the mods want of values that the game lacks.
    Plan plan;
    std::vector<Conflict> conflicts;
    /// Signs that a mod was made for another edition of the game.
    std::vector<std::string> mismatches;

    /// Raises an Error unless the user has accepted the mismatches and chosen a side for the conflicts.
    void requireAnswers(bool acceptsMismatches, const Preferences& preferences) const;
};

/// What a user hands over to be applied.
struct GivenMods {
    std::vector<Mod> mods;
    /// Those that some of the mods came in. They bring the mods' order, options and settled conflicts.
    std::vector<ModProfile> profiles;
    /// Each goes to every given mod that has such an option.
    ChosenOptions options;

    /// Reads a mod in any of its forms, or an exported profile.
    void read(const fs::path& path);
};

/// The layer's name, words, file and requirements.
LayerInfo layerInfoOf(const Mod& mod);

/// A mod with the name of an installed one replaces it. `prepare` may change the layers first.
ModsPlan planApplyingMods(const WorkspacePointer& workspace, const GivenMods& given, Preferences preferences,
                          const Feedback& feedback = {}, const std::function<void(Stack&)>& prepare = {});

}  // namespace lupatch
