// A plan is all that a ship would do, worked out in memory. Each thing that a user does makes one, and `deliver` then
// rehearses or writes it, so a dry run and a preview show exactly what a real ship does.
#pragma once

#include "app/effects.h"
#include "app/file_plan.h"
#include "app/workspace.h"

namespace lupatch {

/// A ship of the history that a plan takes back or brings back.
struct HistoryStep {
    bool isUndo = true;
    ListedShip ship;
};

/// The title of a ship that moves the user's edits into a mod's folder. The mod's name follows.
constexpr std::string_view kTitleOfSaving = "mod save ";

struct Plan {
    /// What the history calls it.
    std::string title;
    Scope scope;
    /// What it was worked out from. An undo or a restore has no workspace, since it must work on a broken game.
    WorkspacePointer workspace;
    std::shared_ptr<const HistoryView> history;
    /// For the files of a plan that has no workspace.
    std::shared_ptr<const Catalog> catalog;

    Ledger ledger;
    /// A layer can change though no file does, as when a mod loses every conflict.
    bool changesLayers = false;
    std::vector<FilePlan> files;
    Effects effects;
    /// What the user should know of how it came about.
    std::vector<std::string> notes;
    std::optional<HistoryStep> step;

    /// What cannot be read and may hold a further copy of what changes.
    std::vector<Problem> hiddenCopies;
    /// What would be lost or left out, in words. Unless this is empty, delivering the plan must be forced.
    std::vector<std::string> objections;
    /// The files whose present version another program made. It is kept for good.
    std::set<std::string> replacesForeign;

    /// The files that it gives back their original bytes and takes out of every layer.
    std::set<std::string> restored;

    bool changesNothing() const { return files.empty() && !changesLayers; }
    std::vector<std::string> fileNames() const;
};

/// The plan that gives the game these layers. Only the scripts whose claims differ from today's are computed.
Plan planLayers(const WorkspacePointer& workspace, Stack wanted, std::string title, const Feedback& feedback = {});

/// The same without the effects, which take a look at the whole game.
Plan planLayersQuietly(const WorkspacePointer& workspace, Stack wanted);

}  // namespace lupatch
