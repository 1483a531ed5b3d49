#include "store/history_view.h"

#include <algorithm>

namespace lupatch {
namespace {

bool hasDigest(const fs::path& path, const Digest& digest) {
    try {
        return digestOf(InputFile(path)) == digest;
    } catch (const Error&) {
        return false;
    }
}

bool knowsScope(const Store& store, const Scope& scope) {
    if (!isFolder(store.folder())) return false;
    const auto inScope = [&](const std::string& name) { return scope.contains(below(store.home(), name)); };
    try {
        for (const fs::path& list : {store.journalFile(), store.stagingFile()}) {
            if (pathExists(list) && std::ranges::any_of(readSwaps(list), inScope, &Swap::name)) return true;
        }
    } catch (const Error&) {
        // The list of staged files is written without waiting for the disk, and the journal is judged on recovery.
    }
    return std::ranges::any_of(store.readHistory().files, [&](const auto& file) { return inScope(file.first); });
}

}  // namespace

std::vector<Store> findStores(const Scope& scope) {
    std::vector<fs::path> above;
    for (fs::path folder = scope.folder; folder.has_relative_path() && folder != folder.parent_path();) {
        // What lies in a hidden folder is no part of the game around it.
        if (pathText(folder.filename()).starts_with('.')) break;
        above.insert(above.begin(), folder = folder.parent_path());
    }
    std::vector<Store> stores;
    for (const fs::path& folder : above) {
        const Store store(folder);
        if (stores.empty() ? knowsScope(store, scope) : isFolder(store.folder())) stores.push_back(store);
    }
    const Store own(scope.folder);
    if (stores.empty() || isFolder(own.folder())) stores.push_back(own);
    if (!scope.file.empty() || !isFolder(scope.folder)) return stores;
    for (const fs::path& folder : scanFolder(scope.folder).historyFolders) {
        if (folder != own.folder()) stores.emplace_back(folder.parent_path());
    }
    return stores;
}

HistoryView::HistoryView(const Scope& scope)
    : scope_(scope), stores_(findStores(scope)), history_(store().readHistory()) {
    for (const Store& inner : innerStores()) {
        if (pathExists(inner.historyFile())) history_.adopt(inner.readHistory(), nameOf(inner.home()) + "/");
    }
    followMovedFiles();
}

void HistoryView::followMovedFiles() {
    std::vector<std::string> missing;
    for (const auto& [name, tracked] : history_.files) {
        if (!pathExists(pathOf(name))) missing.push_back(name);
    }
    if (missing.empty() || !scope_.file.empty() || !isFolder(scope_.folder)) return;
    std::map<fs::path, std::vector<fs::path>> namesakes;
    for (const std::string& name : scanFolder(scope_.folder).files) {
        const fs::path path = below(scope_.folder, name);
        if (!tracked(path)) namesakes[path.filename()].push_back(path);
    }
    for (const std::string& name : missing) {
        std::vector<fs::path> found = namesakes[pathOf(name).filename()];
        std::erase_if(found, [&](const fs::path& path) {
            return tracked(path) || !hasDigest(path, history_.files.at(name).shipped);
        });
        if (found.size() == 1) history_.renameFile(name, nameOf(found[0]));
    }
}

void HistoryView::warnOfUnfinishedShip(const Feedback& feedback) const {
    if (std::ranges::none_of(stores_, &Store::hasUnfinishedShip)) return;
    feedback.warn(
        "a ship was interrupted or is still running, so the files may be a mix of old and new. The next "
        "command that writes will finish it or roll it back");
}

void warnOfUnfinishedShip(const Scope& scope, const Feedback& feedback) {
    try {
        HistoryView(scope).warnOfUnfinishedShip(feedback);
    } catch (const Error& error) {
        feedback.warn(error.what());
    }
}

std::string HistoryView::shownName(std::string_view name) const {
    const fs::path path = pathOf(name);
    return isWithin(path, scope_.folder) ? relativeName(path, scope_.folder) : pathText(path);
}

std::vector<const ShipRecord*> HistoryView::ships() const {
    std::vector<const ShipRecord*> ships;
    for (const ShipRecord& ship : history_.ships) {
        const auto touchesScope = [&](const ShippedFile& file) { return inScope(file.name); };
        if (ship.files.empty() || std::ranges::any_of(ship.files, touchesScope)) ships.push_back(&ship);
    }
    return ships;
}

const TrackedFile* HistoryView::tracked(const fs::path& file) const {
    const auto found = history_.files.empty() ? history_.files.end() : history_.files.find(nameOf(file));
    return found == history_.files.end() ? nullptr : &found->second;
}

std::optional<fs::path> HistoryView::originalOf(const fs::path& file) const {
    const TrackedFile* entry = tracked(file);
    return entry ? std::optional(versionFile(entry->original)) : std::nullopt;
}

fs::path HistoryView::versionFile(const Digest& digest) const {
    for (const Store& candidate : stores_) {
        if (pathExists(candidate.versionFile(digest))) return candidate.versionFile(digest);
    }
    return store().versionFile(digest);
}

}  // namespace lupatch
