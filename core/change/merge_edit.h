// Merges a text that was edited outside with what has happened to its script since that text was written.
#pragma once

#include "change/compute.h"

namespace lupatch {

/// The versions of one script. All but `present` may have any size.
struct OutsideVersions {
    /// As it was written out, and as the author has saved it.
    Payload written;
    Payload edited;
    /// What was last shipped from the same file, if anything was.
    std::optional<Payload> shipped;
    Payload present;
};

struct MergedEdit {
    /// It may have any size.
    Payload script;
    /// What the user should know.
    std::vector<std::string> notes;
};

/// What becomes of code that has reached the script since the text was written.
enum class LaterCode : uint8_t {
    /// If the edit overlaps it, that is an Error with Remedy::Force.
    Kept,
    KeptUnlessInTheWay,
    Replaced,
};

/// Only what the author has changed is taken from the edited text. All else stays as the script has it now.
MergedEdit mergeEdit(const OutsideVersions& versions, LaterCode laterCode, ScriptComputer& computer,
                     const Catalog& catalog);

}  // namespace lupatch
