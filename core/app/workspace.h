// An open game: its values, and the layers that they come from. Everything that a user does starts from one.
#pragma once

#include "platform/lazy.h"
#include "store/file_version.h"
#include "store/history_view.h"

namespace lupatch {

struct CarriedOver;

/// The files that an update of the game has replaced. They are the new originals, and hold nothing of the layers yet.
struct ReplacedFiles {
    std::set<std::string> names;
    /// With all that they wanted of the earlier files.
    Stack layers;
    /// Its originals are the earlier ones.
    GamePointer earlierGame;
};

/// It never changes once it is made, and making it writes nothing into the game.
class Workspace {
public:
    /// A history that cannot be read is warned of, and only stops what needs it.
    Workspace(const Scope& scope, const Catalog& catalog, const Feedback& feedback = {});
    /// With the history that a Writer has read under its lock.
    Workspace(std::shared_ptr<const HistoryView> history, const Catalog& catalog, const Feedback& feedback);

    const Game& game() const { return *game_; }
    const GamePointer& gamePointer() const { return game_; }

    /// Raises an Error if it cannot be read.
    const std::shared_ptr<const HistoryView>& history() const;
    bool hasHistory() const { return history_ != nullptr; }
    /// The history's ledger, with what other programs have since done to scripts as a layer. So it always accounts
    /// for the scripts of `game()`.
    const Ledger& ledger() const { return ledger_; }
    const ReplacedFiles& replaced() const { return replaced_; }
    /// What every ship starts from: the ledger's layers, carried over to any replaced files. See app/carry_over.h.
    const Stack& layersToShip() const;
    const CarriedOver& carriedOver() const;
    /// The folders and files that are left alone as backups.
    const std::set<std::string>& backups() const { return backups_; }

    ScriptComputer& computer() const { return *computer_; }

    /// The version of the file that the places of its values refer to.
    FileVersion originalOf(const GameFile& file) const;

private:
    void open(const Scope& scope, const Catalog& catalog, const Feedback& feedback);
    /// Returns the present digests of the files that are of a new edition.
    std::map<std::string, Digest> takeOutsideChanges(const std::vector<GameFile>& files, const Catalog& catalog);
    void takeNewEdition(const std::map<std::string, Digest>& originals, std::vector<GameFile>& files);
    bool isAsShipped(const GameFile& file) const;

    std::shared_ptr<const HistoryView> history_;
    std::string historyProblem_;
    Ledger ledger_;
    std::unique_ptr<ScriptComputer> computer_;
    GamePointer game_;
    ReplacedFiles replaced_;
    std::set<std::string> backups_;
    Lazy<std::shared_ptr<const CarriedOver>> carriedOver_;
};

using WorkspacePointer = std::shared_ptr<const Workspace>;

/// For those who only read values.
GamePointer loadGame(const Scope& scope, const Catalog& catalog, const Feedback& feedback = {});

}  // namespace lupatch
