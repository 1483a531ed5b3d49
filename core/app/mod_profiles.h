// Named lists of mods, with their order, switches, options and settled conflicts. They are kept with the user's own
// layer, so saving one is a ship that can be undone, and a restore leaves them.
#pragma once

#include "app/mod_list.h"
#include "app/plan.h"
#include "mods/profile.h"

namespace lupatch {

/// By name.
std::vector<ModProfile> savedProfiles(const Workspace& workspace);
/// Whether the enabled mods are as the profile has them.
bool isInUse(const Workspace& workspace, const ModProfile& profile);

/// It replaces a profile of that name.
Plan planSavingProfile(const WorkspacePointer& workspace, std::string_view name);
Plan planRemovingProfile(const WorkspacePointer& workspace, std::string_view name);
/// A mod that is applied keeps its present version, and one that is not comes from the profile. Others are switched
/// off. Returns the profile's name as it was saved.
std::string useProfile(const Workspace& workspace, ModListChange& change, std::string_view name);
/// Writes the profile with the enabled mods that `useProfile` would use. Returns it.
ModProfile exportProfile(const Workspace& workspace, std::string_view name, const fs::path& file);

}  // namespace lupatch
