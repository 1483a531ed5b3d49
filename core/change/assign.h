// Works out which copies an assignment reaches, and what each of them becomes.
#pragma once

#include "change/assignment.h"
#include "change/edits.h"
#include "game/file_filter.h"

namespace lupatch {

/// What only the layers under a game can tell about its values.
struct Provenance {
    /// For a value that code has written, the change that `original` stands for. None if it has no original.
    std::function<std::optional<ValueChange>(const Copy&)> originalOfAdded;
    /// Whether this change, to the value that the game has already, would make that value the user's own.
    std::function<bool(const ValueKey&, const ValueChange&)> takesOver;
};

struct AssignOptions {
    FileFilter files;
    bool all = false;
    bool retype = false;
    /// Edits that are only tried can do without it.
    std::optional<Provenance> provenance;
};

/// The copies that `assign` would set, each literal once. It raises the same Error where there are none, unless it is
/// the conditions that leave none. Those are tested on the game with `edits`.
std::vector<Copy> copiesReached(const Game& game, const Assignment& assignment, const AssignOptions& options,
                                const Edits& edits = {});

/// Applies all of the assignments or, with an Error, none. `old` is a copy's value before any of them, and the last
/// assignment to a name wins. An added string has no original, so `original` removes it. Returns what the user should
/// know.
std::vector<std::string> assign(const Game& game, const std::vector<Assignment>& assignments,
                                const AssignOptions& options, Edits& edits);

}  // namespace lupatch
