// The history that applies to a scope. A game can be opened as a folder, a subfolder or one container, so it may be
// spread over several `.lupatch` folders. The view joins them, and the next ship moves them into the outermost.
#pragma once

#include "platform/parallel.h"
#include "platform/scope.h"
#include "store/store.h"

namespace lupatch {

/// A game whose containers all lie behind one link to a folder elsewhere. Its history belongs with its files.
struct GameLink {
    fs::path link;
    fs::path target;
};

/// None also where the scope has a history of its own.
std::optional<GameLink> findGameLink(const Scope& scope);

/// The first is where ships are recorded: the outermost store above the scope that knows one of its files, or else
/// the scope's own. The others lie inside it.
std::vector<Store> findStores(const Scope& scope);

/// For commands that only read.
void warnOfUnfinishedShip(const Scope& scope, const Feedback& feedback);

/// A ship of the history, with where it is in its list.
struct ListedShip {
    size_t position = 0;
    ShipRecord record;
};

class HistoryView {
public:
    explicit HistoryView(const Scope& scope, HistoryDepth depth = HistoryDepth::Ships);

    const Scope& scope() const { return scope_; }
    const History& history() const { return history_; }
    const Store& store() const { return stores_.front(); }
    std::span<const Store> innerStores() const { return std::span(stores_).subspan(1); }
    /// Differs once any ship has been made or undone.
    const Digest& fingerprint() const { return fingerprint_; }
    /// Tells of an interrupted ship or a lost history.
    void warnOfTrouble(const Feedback& feedback) const;

    std::string nameOf(const fs::path& file) const;
    fs::path pathOf(std::string_view name) const;
    bool inScope(std::string_view name) const { return scope_.contains(pathOf(name)); }
    /// Relative to the scope's folder, as the user knows it.
    std::string shownName(std::string_view name) const;

    /// The ships that touched the scope, oldest first. This reads every one.
    std::vector<ShipRecord> ships() const { return shipsAmong(history_.ships); }
    /// The same for those that were undone, whether or not `redo` still leads to them.
    std::vector<ShipRecord> undoneShips() const;
    /// The last of these ships that touched the scope. Raises an Error if a later one is in its way.
    std::optional<ListedShip> lastOf(const std::vector<Blob>& ships) const;
    ShipRecord readShip(const Blob& ship) const;
    /// Gives the ship its number and its time, and makes it the last of `history`, which is this one or its successor.
    void appendShip(History& history, ShipRecord ship) const;

    /// Null for a file that lupatch never changed.
    const TrackedFile* tracked(const fs::path& file) const;
    fs::path versionFile(const Digest& digest) const;
    /// Checked against its digest.
    Bytes readBlob(const Blob& blob) const;

private:
    std::vector<ShipRecord> shipsAmong(const std::vector<Blob>& blobs) const;
    bool touchesScope(const ShipRecord& ship) const;
    /// Takes in the history of a subfolder. `prefix` is that folder's name with a final slash.
    void adopt(History inner, const std::string& prefix);
    /// Files that were written to another folder, and have since been copied into the game, count as a ship.
    void adoptCopiedOutputs();
    /// A file that is gone is looked for by its name and its bytes.
    void followMovedFiles();
    void renameFiles(History& history, const RenameFile& newName) const;

    Scope scope_;
    std::optional<GameLink> link_;
    std::vector<Store> stores_;
    /// Those of the outputs that have been adopted. They are only read.
    std::vector<Store> outputStores_;
    Digest fingerprint_;
    History history_;
};

}  // namespace lupatch
