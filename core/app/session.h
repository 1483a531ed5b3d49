// An open game with its pending edits, their undo and their findings: all that an editor needs but the drawing.
#pragma once

#include <set>

#include "app/draft.h"
#include "app/put.h"
#include "score/check.h"

namespace lupatch {

using Selection = std::vector<const Value*>;

class Session {
public:
    /// `notes` gets what of the draft no longer fits.
    Session(GamePointer game, const Draft& draft, std::vector<std::string>& notes);

    const Game& game() const { return *game_; }
    const GamePointer& gamePointer() const { return game_; }
    const kano::Rules& kanoRules() const { return kanoRules_; }
    const Edits& edits() const { return edits_; }
    const std::vector<Change>& changes() const { return changes_; }
    /// Counts the names of values and scripts, not copies.
    size_t pendingCount() const { return pendingCount_; }
    Draft draft() const { return draftOf(changes_, scripts_); }
    const std::vector<ScriptChange>& scripts() const { return scripts_; }
    const ScriptChange* pendingScript(const Script& script) const;
    /// Takes a saved text as a pending change, in place of the pending numbers of that script. Not a step of undo.
    void putScript(const ScriptVersion& version, ByteView saved, bool force);
    void dropScript(const ScriptVersion& version);

    /// The edits with a number that is still being typed. Scores and findings follow these.
    const Edits& shown() const { return preview_ ? *preview_ : edits_; }
    const std::vector<score::Finding>& findings() const { return findings_; }
    /// Changes whenever what is shown does, and is never the same in two sessions.
    uint64_t revision() const { return revision_; }

    /// The edits with the ticked copies of these values set as `set` would. Of several values, those that a pattern
    /// would skip are skipped.
    Edits with(const Selection& values, const Expression& expression, bool retype = false) const;
    Edits without(const Selection& values) const;
    Edits withKind(const Value& value, Kind kind) const;

    void preview(std::optional<Edits> edits);
    /// One step of undo.
    void commit(Edits edits);
    void discard();
    bool canUndo() const { return !undo_.empty(); }
    bool canRedo() const { return !redo_.empty(); }
    void undo() { travel(undo_, redo_); }
    void redo() { travel(redo_, undo_); }

    /// An unticked copy takes no edit. Ticking it gives it the pending number of the others.
    bool isTicked(const Copy& copy) const { return edits_.has(copy) || !unticked_.contains(Edits::keyOf(copy)); }
    void tick(const Value& value, const Copy& copy, bool ticked);

private:
    void travel(std::vector<Edits>& from, std::vector<Edits>& to);
    void refresh();

    GamePointer game_;
    kano::Rules kanoRules_;
    Edits edits_;
    std::vector<ScriptChange> scripts_;
    std::optional<Edits> preview_;
    std::vector<Edits> undo_;
    std::vector<Edits> redo_;
    std::set<Edits::Key> unticked_;
    std::vector<Change> changes_;
    size_t pendingCount_ = 0;
    std::vector<score::Finding> findings_;
    uint64_t revision_ = 0;
};

/// The values whose copies would differ once these changes are shipped.
std::vector<std::string> leftUneven(const Game& game, const std::vector<Change>& changes);

}  // namespace lupatch
