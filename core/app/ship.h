// From a plan to verified bytes on disk.
#pragma once

#include "change/edits.h"
#include "store/writer.h"

namespace lupatch {

/// A whole script in place of one copy.
struct ScriptChange {
    const GameFile* file = nullptr;
    const Script* script = nullptr;
    Bytes payload;

    bool operator==(const ScriptChange&) const = default;
};

struct ShipPlan {
    /// What the history calls it.
    std::string title = "set";
    std::vector<Change> changes;
    std::vector<ScriptChange> scripts;
    /// What those scripts do to values. It is only reported.
    std::vector<Change> implied;
    /// The mods that are applied afterwards, where that changes.
    std::optional<std::vector<AppliedMod>> mods;
    lu::Compression compression;

    std::vector<Change> reportedChanges() const;
    std::vector<ScriptCopy> changedScripts() const;
};

/// Changes with the same name, old and new value, as one.
struct ChangeSummary {
    std::string name;
    std::string before;
    std::string after;
    std::vector<std::string> files;
};

std::vector<ChangeSummary> summarise(const std::vector<Change>& changes);

// Each of these returns the names of the files that change. A plan that changes none writes nothing.

/// Does all but write.
std::vector<std::string> rehearseShip(const Game& game, const ShipPlan& plan, const Feedback& feedback = {});

std::vector<std::string> ship(Writer& writer, const Game& game, const ShipPlan& plan);

/// Leaves the game alone, and writes the changed files under the same names below `folder`. Files that this replaces
/// are kept: in that folder's history if it has one, or else in `.lupatch-replaced`.
std::vector<std::string> shipTo(const fs::path& folder, const Game& game, const ShipPlan& plan,
                                const Feedback& feedback = {});

/// For a plan that changes one file: the verified bytes that a ship would write. None if it changes nothing.
std::optional<Bytes> shipInMemory(const Game& game, const ShipPlan& plan);

/// Writes one file that need not be part of a game. One that it replaces is kept in the history.
void shipFile(FileWrite write, std::string title, const Feedback& feedback = {});

}  // namespace lupatch
