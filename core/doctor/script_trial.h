// What `doctor` tries on one script by itself: rebuilding it, decompiling it and editing its numbers.
#pragma once

#include <set>

#include "doctor/doctor.h"
#include "lua/constant_use.h"

namespace lupatch {

struct ScriptTrial {
    bool rebuilt = false;
    Tally functions;
    size_t scoringValues = 0;
    /// The edit to ship: every scoring value, or else one other number. Empty if there is no number to change.
    lua::NumberEdits numberEdits;
    /// The script after its edit. One with no number to change has a harmless change to its code instead.
    Bytes edited;
    /// Empty if everything worked.
    std::string fault;
};

ScriptTrial tryScript(const Payload& payload, const Catalog& catalog);

/// Whether the flags, strings and symbols at these positions can all be given other words, which then read back.
bool canEditWords(const Payload& payload, const std::set<uint32_t>& positions);

}  // namespace lupatch
