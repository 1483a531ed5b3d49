// Finds the code that a patch has in common with earlier ones, as when its author had those mods installed.
#pragma once

#include "patch/patch_parts.h"

namespace lupatch::patch {

struct ChosenParts {
    const PatchParts* patch = nullptr;
    const PartSet* chosen = nullptr;
};

/// A patch of the code that both `later` and one of `earlier` write at the same place; empty if there is none. All of
/// them must have been cut into parts on the same script.
std::string patchOfSharedCode(std::span<const ChosenParts> earlier, const ChosenParts& later);

}  // namespace lupatch::patch
