#include "store/history_view.h"

#include <algorithm>

#include <chrono>

#include "base/text.h"
#include "change/keyed_maps.h"
#include "files/game_folders.h"
#include "platform/whole_file.h"
#include "store/history_json.h"
#include "store/journal.h"
#include "store/outputs.h"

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

/// A port keeps the game in `assets` or `assets/lu`, so no deeper link is looked for, and the game is not listed.
bool hasLinkToFolder(const fs::path& folder, int depth) {
    try {
        return std::ranges::any_of(listFolder(folder), [&](const FolderEntry& entry) {
            if (entry.type != FolderEntry::Type::Folder || entry.name.starts_with('.')) return false;
            return entry.isLink || (depth > 1 && lowerCase(entry.name) != "lu" &&
                                    hasLinkToFolder(below(folder, entry.name), depth - 1));
        });
    } catch (const Error&) {
        return false;
    }
}

fs::path movedBetween(const fs::path& path, const fs::path& from, const fs::path& to) {
    if (path == from) return to;
    return isWithin(path, from) ? below(to, relativeName(path, from)) : path;
}

}  // namespace

std::optional<GameLink> findGameLink(const Scope& scope) {
    if (!scope.file.empty() || pathExists(Store(scope.folder).originalsFile()) || !hasLinkToFolder(scope.folder, 2))
        return std::nullopt;
    std::vector<std::string> containers = containersAmong(scanFolder(scope.folder).files);
    takeOutBackups(containers);
    const std::string first = containers.empty() ? "" : containers.front();
    for (size_t end = first.find('/'); end != std::string::npos; end = first.find('/', end + 1)) {
        if (!containers.back().starts_with(first.substr(0, end + 1))) break;
        const fs::path link = below(scope.folder, first.substr(0, end));
        if (!isWithin(fullPath(link), scope.folder)) return GameLink{link, fullPath(link)};
    }
    return std::nullopt;
}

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
      link_(findGameLink(scope)),
      stores_(findStores(link_ ? Scope{link_->target, {}} : scope)),
      fingerprint_(fingerprintOf(stores_)),
      history_(store().readHistory(depth)) {
    for (const Store& inner : innerStores()) {
        if (pathExists(inner.historyFile()) || pathExists(inner.originalsFile()))
            adopt(inner.readHistory(depth), nameOf(inner.home()) + "/");
    }
    followMovedFiles();
    if (depth != HistoryDepth::Files) adoptCopiedOutputs();
    // What has come to lie where a mod once had a file is no business of that mod.
    std::erase_if(history_.ledger.files, [&](const auto& entry) {
        return entry.second.isAdded && entry.second.shipped.empty() && pathExists(pathOf(entry.first));
    });
}

std::string HistoryView::nameOf(const fs::path& file) const {
    return relativeName(link_ ? movedBetween(file, link_->link, link_->target) : file, store().home());
}

fs::path HistoryView::pathOf(std::string_view name) const {
    const fs::path path = below(store().home(), name);
    return link_ ? movedBetween(path, link_->target, link_->link) : path;
}

void HistoryView::adoptCopiedOutputs() {
    for (const Output& output : findOutputsCopiedInto(store().home())) {
        const std::string prefix = output.home == store().home() ? "" : nameOf(output.home) + "/";
        ShipRecord ship = output.ship;
        ship.renameFiles([&](const std::string& name) { return prefix + name; });
        // A file that only lies above that game must not draw the game's history into its own folder.
        if (!prefix.empty() && !touchesScope(ship)) continue;
        // It was made from the files as they were then, so it is no ship on top of later ones.
        const auto hasMovedOn = [&](const ShippedFile& file) {
            const auto known = history_.ledger.files.find(file.name);
            return known != history_.ledger.files.end() && known->second.shipped != file.before;
        };
        if (std::ranges::any_of(ship.files, hasMovedOn)) continue;
        replacePart(history_.ledger, ship.before, ship.after);
        for (const Blob& blob : output.blobs) history_.blobsOfShips[blob.digest] = blob;
        appendShip(history_, std::move(ship));
        outputStores_.push_back(output.store);
    }
}

void HistoryView::appendShip(History& history, ShipRecord ship) const {
    using namespace std::chrono;
    ship.time = duration_cast<microseconds>(system_clock::now().time_since_epoch()).count();
    ship.number = 1;
    history.setAside.insert(history.setAside.end(), history.undone.rbegin(), history.undone.rend());
    history.undone.clear();
    for (std::vector<Blob>* ships : {&history.ships, &history.setAside}) {
        // Records that are lost cannot be undone or shown, and must not stop the game from being changed or restored.
        if (ships->empty()) continue;
        try {
            const ShipRecord last = readShip(ships->back());
            ship.number = std::max(ship.number, last.number + 1);
            // Clocks get set back, and histories are joined in the order of their times.
            ship.time = std::max(ship.time, last.time + 1);
        } catch (const Error&) {
            // A record that only cannot be read just now, as while a virus scanner holds it, is not lost.
            const Digest& digest = ships->back().digest;
            const auto hasIt = [&](const Store& store) { return digestOfFile(store.blobFile(digest)) == digest; };
            if (std::ranges::any_of(stores_, hasIt)) throw;
            ships->clear();
        }
    }
    history.ships.push_back(history.keep(ship));
}

void HistoryView::renameFiles(History& history, const RenameFile& newName) const {
    history.ledger.renameFiles(newName);
    for (KeptVersion& version : history.kept) version.file = newName(version.file).value_or(version.file);
    for (std::vector<Blob>* ships : {&history.ships, &history.undone, &history.setAside}) {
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
        if (known) known->info.profiles.merge(layer.info.profiles);
        (known ? *known : ledger.stack.addMod({layer.info})).changes.add(layer.changes);
    }
    history_.kept.insert(history_.kept.end(), inner.kept.begin(), inner.kept.end());
    history_.blobsOfShips.merge(inner.blobsOfShips);
    history_.versionsOfShips.merge(inner.versionsOfShips);
    history_.undone.insert(history_.undone.end(), inner.undone.begin(), inner.undone.end());
    history_.setAside.insert(history_.setAside.end(), inner.setAside.begin(), inner.setAside.end());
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
        if (!tracked.shipped.empty() && !pathExists(pathOf(name))) missing.push_back(name);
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

std::vector<ShipRecord> HistoryView::shipsAmong(const std::vector<Blob>& blobs) const {
    std::vector<ShipRecord> ships;
    for (const Blob& blob : blobs) {
        if (ShipRecord ship = readShip(blob); touchesScope(ship)) ships.push_back(std::move(ship));
    }
    return ships;
}

std::vector<ShipRecord> HistoryView::undoneShips() const {
    std::vector<Blob> blobs = history_.setAside;
    blobs.insert(blobs.end(), history_.undone.rbegin(), history_.undone.rend());
    return shipsAmong(blobs);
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
    for (const std::vector<Store>* stores : {&stores_, &outputStores_}) {
        for (const Store& candidate : *stores) {
            if (pathExists(candidate.versionFile(digest))) return candidate.versionFile(digest);
            // A file that a mod has added is kept with that mod's changes.
            if (pathExists(candidate.blobFile(digest))) return candidate.blobFile(digest);
        }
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
