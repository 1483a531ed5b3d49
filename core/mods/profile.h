// A list of mods with all that the player has chosen for them. As a file it is a zip that holds the mods too.
#pragma once

#include "change/layers.h"

namespace lupatch {

struct ModProfile {
    std::string name;
    /// In their order. Each has its name, version, switch, options and idle choices, and its file as its operations.
    std::vector<LayerInfo> mods;
};

/// The mods' files must be in memory. One that an early release applied may have none.
Bytes modProfileBytes(const ModProfile& profile);
/// None for a file that is no profile.
std::optional<ModProfile> parseModProfile(Bytes bytes);

}  // namespace lupatch
