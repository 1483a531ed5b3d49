#include "store/guards.h"

#include "base/text.h"
#include "files/game_folders.h"
#include "store/journal.h"

namespace lupatch {

void requireOneGame(const HistoryView& history) {
    const Scope& scope = history.scope();
    if (!scope.file.empty() || !isFolder(scope.folder)) return;
    std::vector<std::string> containers = containersAmong(scanFolder(scope.folder).files);
    takeOutBackups(containers);
    const std::set<std::string> games = gameFoldersOf(containers);
    if (games.size() < 2) return;
    // A history that has joined them already can only be undone from here.
    std::vector<std::string> known;
    for (const auto& entry : history.store().readHistory(HistoryDepth::Files).ledger.files)
        known.push_back(entry.first);
    if (gameFoldersOf(known).size() > 1) return;
    std::vector<std::string> folders;
    for (const std::string& game : games) folders.push_back(pathText(below(scope.folder, game.empty() ? "lu" : game)));
    fail("{} holds {} games: {}. Open the one that you mean. Nothing was changed", pathText(scope.folder), games.size(),
         listSome(folders));
}

void requireOriginalsKnown(const HistoryView& history) {
    const Store& store = history.store();
    if (pathExists(store.historyFile()) || history.history().isLost || store.hasUnfinishedShip()) return;
    if (!isFolder(store.versionsFolder())) return;
    // A first ship that was cut off can leave copies of files that the game still has.
    std::set<Digest> unnamed;
    for (const FolderEntry& entry : listFolder(store.versionsFolder())) {
        if (isDigest(entry.name)) unnamed.insert(entry.name);
    }
    for (const std::string& name : scanFolder(store.home()).files) {
        if (!unnamed.empty()) unnamed.erase(digestOfFile(below(store.home(), name)));
    }
    if (unnamed.empty()) return;
    fail(
        "{} is missing, though the earlier versions in {} show that the game has been changed. Put it back, or copy "
        "the "
        "originals from there by hand",
        pathText(store.historyFile()), pathText(store.versionsFolder()));
}

}  // namespace lupatch
