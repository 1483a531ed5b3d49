#pragma once

#include "change/compute.h"
#include "resolve/conflicts.h"

namespace lupatch {

/// Finds where the code of the mods with these ids conflicts with another layer's in one script, and settles that as
/// `prefer` says. The contests in `settled` were decided before, and stay as they are.
std::vector<Conflict> settleCodeConflicts(Stack& stack, const ScriptKey& script, const Payload& original,
                                          const NewMods& newMods, const std::vector<LeftOutCode>& settled,
                                          const Preferences& preferences, ScriptComputer& computer);

}  // namespace lupatch
