// What a player chooses about the mods that are applied: a profile, their order, switches and options, and the winners
// of conflicts. Any number of choices make one ship, together with any pending edits.
#pragma once

#include "app/mod_list.h"

namespace lupatch {

/// They are made in the order of these members. Mods go by their names, as they were typed.
struct ModChoices {
    std::string profile;
    /// These go in this order, above any that are not named. Then only the order decides between mods.
    std::vector<std::string> order;
    std::map<std::string, bool> switches;
    /// The other options keep their values.
    std::map<std::string, ChosenOptions> options;
    /// By a pattern for the names of conflicts, the title of the layer that is to win them.
    std::map<std::string, std::string> winners;

    /// One for each choice, as a name and what was chosen for it.
    std::vector<std::pair<std::string, std::string>> lines() const;
    bool empty() const { return *this == ModChoices(); }
    bool operator==(const ModChoices&) const = default;
};

/// Without those that are about a mod which is gone, or that the stack has already.
ModChoices choicesStillToMake(const Workspace& workspace, ModChoices choices);

/// The layers as the choices would leave them. A broken requirement is no Error here, so that it can be shown.
Stack stackWithChoices(const WorkspacePointer& workspace, const ModChoices& choices);

Plan planModChoices(const WorkspacePointer& workspace, const ModChoices& choices, const ChangeSet& pending = {},
                    const Feedback& feedback = {});

}  // namespace lupatch
