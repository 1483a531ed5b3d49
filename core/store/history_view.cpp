#include "store/history_view.h"

#include <algorithm>

#include "change/keyed_maps.h"
#include "platform/whole_file.h"
#include "store/history_json.h"
#include "store/journal.h"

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
    return std::ranges::any_of(store.readHistory(HistoryDepth::Files).ledger.files,
                               [&](const auto& file) { return inScope(file.first); });
}

Digest fingerprintOf(const std::vector<Store>& stores) {
    std::string digests;
    for (const Store& store : stores) digests += digestOfFile(store.historyFile()) + " ";
    return digests;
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

HistoryView::HistoryView(const Scope& scope, HistoryDepth depth)
    : scope_(scope),
      stores_(findStores(scope)),
      fingerprint_(fingerprintOf(stores_)),
      history_(store().readHistory(depth)) {
    for (const Store& inner : innerStores()) {
        if (pathExists(inner.historyFile()) || pathExists(inner.originalsFile()))
            adopt(inner.readHistory(depth), nameOf(inner.home()) + "/");
    }
    followMovedFiles();
}

void HistoryView::renameFiles(History& history, const RenameFile& newName) const {
    history.ledger.renameFiles(newName);
    for (KeptVersion& version : history.kept) version.file = newName(version.file).value_or(version.file);
    for (std::vector<Blob>* ships : {&history.ships, &history.undone}) {
        for (Blob& blob : *ships) {
            ShipRecord ship = readShip(blob);
            ship.renameFiles(newName);
            blob = history.keep(ship);
        }
    }
}

void HistoryView::adopt(History inner, const std::string& prefix) {
    if (!inner.id.empty() && std::ranges::count(history_.adopted, inner.id) != 0) return;
    history_.adopted.push_back(inner.id);
    history_.isLost = history_.isLost || inner.isLost;
    renameFiles(inner, [&](const std::string& name) { return prefix + name; });

    // Where both have changed a file, the one whose result the other started from has the true original. Their layers
    // do not fit together, so what the file holds now will count as another program's work.
    Ledger& ledger = history_.ledger;
    std::set<std::string> contested;
    for (auto& [name, theirs] : inner.ledger.files) {
        const auto ours = ledger.files.find(name);
        if (ours == ledger.files.end()) continue;
        contested.insert(name);
        if (theirs.shipped != ours->second.original) std::swap(theirs.original, ours->second.original);
        history_.kept.push_back({name, ours->second.original});
        ours->second.original = theirs.original;
    }
    ledger.resetFiles(contested);
    inner.ledger.resetFiles(contested);
    addEntries(ledger.files, inner.ledger.files);
    addEntries(ledger.scripts, inner.ledger.scripts);
    for (Layer& layer : inner.ledger.stack.layers) {
        Layer* known = ledger.stack.find(layer.info.id());
        // One layer has one mod's operations, so the other folder's changes stay as they are.
        if (known) layer.changes.fixResolved();
        (known ? *known : ledger.stack.addMod({layer.info})).changes.add(layer.changes);
    }
    history_.kept.insert(history_.kept.end(), inner.kept.begin(), inner.kept.end());
    history_.blobsOfShips.merge(inner.blobsOfShips);
    history_.versionsOfShips.merge(inner.versionsOfShips);
    history_.undone.insert(history_.undone.end(), inner.undone.begin(), inner.undone.end());
    // An undone ship may build on the ships of a contested file, which are dropped below.
    if (!contested.empty()) history_.undone.clear();

    std::vector<ShipRecord> ships;
    for (const std::vector<Blob>* list : {&history_.ships, &inner.ships}) {
        for (const Blob& blob : *list) ships.push_back(readShip(blob));
    }
    std::erase_if(ships, [&](const ShipRecord& ship) {
        return std::ranges::any_of(ship.fileNames(), [&](const std::string& name) { return contested.contains(name); });
    });
    std::ranges::stable_sort(ships, {}, &ShipRecord::time);
    history_.ships.clear();
    uint64_t lastNumber = 0;
    for (ShipRecord& ship : ships) {
        lastNumber = ship.number = std::max(ship.number, lastNumber + 1);
        history_.ships.push_back(history_.keep(ship));
    }
}

void HistoryView::followMovedFiles() {
    std::vector<std::string> missing;
    for (const auto& [name, tracked] : history_.ledger.files) {
        if (!pathExists(pathOf(name))) missing.push_back(name);
    }
    if (missing.empty() || !scope_.file.empty() || !isFolder(scope_.folder)) return;
    std::map<fs::path, std::vector<fs::path>> namesakes;
    for (const std::string& name : scanFolder(scope_.folder).files) {
        const fs::path path = below(scope_.folder, name);
        if (!tracked(path)) namesakes[path.filename()].push_back(path);
    }
    std::map<std::string, std::string> moves;
    for (const std::string& name : missing) {
        std::vector<fs::path>& candidates = namesakes[pathOf(name).filename()];
        std::vector<fs::path> found = candidates;
        std::erase_if(found,
                      [&](const fs::path& path) { return !hasDigest(path, history_.ledger.files.at(name).shipped); });
        if (found.size() != 1) continue;
        moves[name] = nameOf(found[0]);
        std::erase(candidates, found[0]);
    }
    if (moves.empty()) return;
    renameFiles(history_, [&](const std::string& name) { return moves.contains(name) ? moves.at(name) : name; });
}

void HistoryView::warnOfTrouble(const Feedback& feedback) const {
    if (history_.isLost) {
        feedback.warn(fmt::format(
            "{} is missing, so past ships and installed mods are not known. The original files are still kept",
            pathText(store().historyFile())));
    }
    if (std::ranges::none_of(stores_, &Store::hasUnfinishedShip)) return;
    feedback.warn(
        "a ship was interrupted or is still running, so the files may be a mix of old and new. The next "
        "command that writes will finish it or roll it back");
}

void warnOfUnfinishedShip(const Scope& scope, const Feedback& feedback) {
    try {
        HistoryView(scope, HistoryDepth::Files).warnOfTrouble(feedback);
    } catch (const Error& error) {
        feedback.warn(error.what());
    }
}

std::string HistoryView::shownName(std::string_view name) const {
    const fs::path path = pathOf(name);
    return isWithin(path, scope_.folder) ? relativeName(path, scope_.folder) : pathText(path);
}

bool HistoryView::touchesScope(const ShipRecord& ship) const {
    const std::set<std::string> names = ship.fileNames();
    return names.empty() || std::ranges::any_of(names, [&](const std::string& name) { return inScope(name); });
}

std::vector<ShipRecord> HistoryView::ships() const {
    std::vector<ShipRecord> ships;
    for (const Blob& blob : history_.ships) {
        if (ShipRecord ship = readShip(blob); touchesScope(ship)) ships.push_back(std::move(ship));
    }
    return ships;
}

std::optional<ListedShip> HistoryView::lastOf(const std::vector<Blob>& ships) const {
    std::set<std::string> touchedSince;
    for (size_t position = ships.size(); position-- > 0;) {
        ShipRecord ship = readShip(ships[position]);
        if (!touchesScope(ship)) {
            touchedSince.merge(ship.fileNames());
            continue;
        }
        for (const std::string& name : ship.fileNames()) {
            if (!touchedSince.contains(name)) continue;
            fail("ship {} also changed {}, where another ship is in its way. Open {} instead", ship.number,
                 shownName(name), pathText(store().home()));
        }
        return ListedShip{position, std::move(ship)};
    }
    return std::nullopt;
}

ShipRecord HistoryView::readShip(const Blob& ship) const {
    const Bytes text = readBlob(ship);
    return within(pathText(store().blobFile(ship.digest)), [&] { return parseShipRecord(asText(text)); });
}

const TrackedFile* HistoryView::tracked(const fs::path& file) const {
    const auto& files = history_.ledger.files;
    const auto found = files.empty() ? files.end() : files.find(nameOf(file));
    return found == files.end() ? nullptr : &found->second;
}

fs::path HistoryView::versionFile(const Digest& digest) const {
    for (const Store& candidate : stores_) {
        if (pathExists(candidate.versionFile(digest))) return candidate.versionFile(digest);
    }
    return store().versionFile(digest);
}

Bytes HistoryView::readBlob(const Blob& blob) const {
    if (blob.bytes) return *blob.bytes;
    const auto migrated = history_.blobsOfShips.find(blob.digest);
    if (migrated != history_.blobsOfShips.end() && migrated->second.bytes) return *migrated->second.bytes;
    for (const Store& candidate : stores_) {
        const fs::path path = candidate.blobFile(blob.digest);
        if (!pathExists(path)) continue;
        Bytes bytes = readFile(path, limits::kImageBytes);
        if (digestOf(bytes) != blob.digest) fail("{}: this part of the history is damaged", pathText(path));
        return bytes;
    }
    fail("{}: this part of the history is missing", pathText(store().blobFile(blob.digest)));
}

}  // namespace lupatch
