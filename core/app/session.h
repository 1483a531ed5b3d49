// An open game with its pending changes, their undo and their findings: all that an editor needs but the drawing.
#pragma once

#include <set>

#include "app/draft.h"
#include "app/provenance.h"
#include "app/put.h"
#include "change/assign.h"
#include "score/check.h"

namespace lupatch {

/// The pending changes are one layer. Its code and its added strings make another game, and the edits show its values
/// on top of that game.
class Session {
public:
    /// `notes` gets what of the draft no longer fits.
    Session(WorkspacePointer workspace, const Draft& draft, std::vector<std::string>& notes);

    /// For the same game, read again: its steps can still be undone, and its unticked copies stay so.
    void takeOverFrom(const Session& earlier);

    const WorkspacePointer& workspace() const { return workspace_; }
    /// With the pending code and strings. It is another object after those change, and pointers into the old one are
    /// then void.
    const Game& game() const { return *game_; }
    const GamePointer& gamePointer() const { return game_; }

    const ChangeSet& pending() const { return pending_->changes; }
    const ModChoices& modChoices() const { return pending_->mods; }
    /// It never changes, and is another object whenever the pending changes are others.
    const std::shared_ptr<const Pending>& pendingPointer() const { return pending_; }
    const Edits& edits() const { return edits_; }
    Provenance provenance() const { return provenanceOf(workspace_, game_); }
    /// Counts the names of values, scripts and textures, not their copies, and each choice about mods.
    size_t pendingCount() const { return pendingCount_; }
    Draft draft() const { return draftOf(*workspace_, *pending_); }

    /// The edits with a number that is still being typed. Scores and findings follow these.
    const Edits& shown() const { return preview_ ? *preview_ : edits_; }
    const std::vector<score::Finding>& findings() const { return findings_; }
    /// Changes whenever what is shown does, and is never the same in two sessions.
    uint64_t revision() const { return revision_; }

    /// These two give edits to commit. For edits that set values, see app/inputs.h.
    Edits editsDropping(std::span<const Copy> copies) const;
    Edits editsRetyping(std::span<const Copy> copies, Kind kind) const;
    void preview(std::optional<Edits> edits);

    // Each of these is one step of undo.
    void commit(Edits edits);
    /// These three return what the user should know. The edits may add and remove rows, and fill blank cells.
    std::vector<std::string> edit(std::vector<Assignment> edits) { return edit(edits_, std::move(edits)); }
    std::vector<std::string> edit(const Edits& first, std::vector<Assignment> edits);
    std::vector<std::string> putScript(const EditedScript& script, bool force);
    /// Pending values of that script stay, unless the dropped code had added them.
    void dropCode(const std::vector<ScriptKey>& copies);
    /// For text.KEY.LANGUAGE, as takeAddedStrings takes it.
    void addString(const Assignment& assignment, std::string_view container);
    /// The records take the place of all that is pending for these textures.
    void setTextures(const std::set<uint32_t>& hashes, const ChangeSet& records);
    void chooseForMods(ModChoices choices);
    void discard() { takeNewStep({}); }

    bool canUndo() const { return !undo_.empty(); }
    bool canRedo() const { return !redo_.empty(); }
    void undo() { takeStep(undo_, redo_); }
    void redo() { takeStep(redo_, undo_); }

    /// An unticked copy takes no edit. Ticking it gives it the pending number of the others.
    bool isTicked(const Copy& copy) const { return edits_.has(copy) || !unticked_.contains(keyOf(copy)); }
    void tick(std::span<const Copy> copies, const Copy& copy, bool ticked);

private:
    using Steps = std::vector<std::shared_ptr<const Pending>>;

    void replacePending(ChangeSet changes) { takeNewStep({std::move(changes), pending_->mods, pending_->waiting}); }
    void takeNewStep(Pending pending);
    /// Makes what was pending before a step of undo, unless nothing has changed.
    void rememberStep(std::shared_ptr<const Pending> before);
    void takeStep(Steps& from, Steps& to);
    /// Makes the views of these changes. Returns, in words, those that had to be dropped for want of a place.
    std::vector<std::string> show(Pending pending);
    void showEdits(Edits edits, const ModChoices& mods, const ChangeSet& waiting);
    void checkShown();

    WorkspacePointer workspace_;
    std::shared_ptr<const Pending> pending_ = std::make_shared<const Pending>();
    Steps undo_;
    Steps redo_;
    std::set<ValueKey> unticked_;

    GamePointer game_;
    Edits edits_;
    std::optional<Edits> preview_;
    size_t pendingCount_ = 0;
    std::vector<score::Finding> findings_;
    /// The edits that the findings are for. None if they are for another game.
    std::optional<Edits> checked_;
    uint64_t revision_ = 0;
};

}  // namespace lupatch
