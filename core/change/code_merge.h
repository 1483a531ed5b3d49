// Decides whose code goes into one script.
#pragma once

#include "change/compute.h"

namespace lupatch {

/// The claims are from the bottom up. The result depends on nothing else, and has no `values` yet.
ComputedScript mergeCode(ScriptComputer& computer, PlacedScript original, std::span<const Claim<CodeChange>> claims);

}  // namespace lupatch
