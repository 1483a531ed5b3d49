// What resolving has to say about one mod.
#pragma once

#include <string>
#include <vector>

namespace lupatch {

/// Nothing here stops the resolving: a line that cannot be followed is left out. A new mod with an error or a mismatch
/// is then refused, but a mod that is applied already must never stand in the way of another one's removal.
struct Remarks {
    /// Lines that are wrong whatever the edition, such as a word for a number.
    std::vector<std::string> errors;
    /// Signs of another edition of the game. The layer lacks a missing value, and has one with another original.
    std::vector<std::string> mismatches;
    std::vector<std::string> notes;
    /// The cells that it has changed until now, and for which the game no longer has a name.
    std::vector<std::string> forgotten;
};

}  // namespace lupatch
