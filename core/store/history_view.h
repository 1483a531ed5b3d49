// The history that applies to a scope. A game can be opened as a folder, a subfolder or one container, so it may be
// spread over several `.lupatch` folders. The view joins them, and the next ship moves them into the outermost.
#pragma once

#include "platform/parallel.h"
#include "platform/scope.h"
#include "store/store.h"

namespace lupatch {

/// The first is where ships are recorded: the outermost store above the scope that knows one of its files, or else
/// the scope's own. The others lie inside it.
std::vector<Store> findStores(const Scope& scope);

/// For commands that only read.
void warnOfUnfinishedShip(const Scope& scope, const Feedback& feedback);

class HistoryView {
public:
    explicit HistoryView(const Scope& scope);

    const Scope& scope() const { return scope_; }
    const History& history() const { return history_; }
    const Store& store() const { return stores_.front(); }
    std::span<const Store> innerStores() const { return std::span(stores_).subspan(1); }
    void warnOfUnfinishedShip(const Feedback& feedback) const;

    std::string nameOf(const fs::path& file) const { return relativeName(file, store().home()); }
    fs::path pathOf(std::string_view name) const { return below(store().home(), name); }
    bool inScope(std::string_view name) const { return scope_.contains(pathOf(name)); }
    /// Relative to the scope's folder, as the user knows it.
    std::string shownName(std::string_view name) const;

    /// Those that touched the scope, oldest first.
    std::vector<const ShipRecord*> ships() const;
    const TrackedFile* tracked(const fs::path& file) const;
    /// Where a file's first version is kept; none for a file that lupatch never changed.
    std::optional<fs::path> originalOf(const fs::path& file) const;
    fs::path versionFile(const Digest& digest) const;

private:
    /// A file that is gone is looked for by its name and its bytes.
    void followMovedFiles();

    Scope scope_;
    std::vector<Store> stores_;
    History history_;
};

}  // namespace lupatch
