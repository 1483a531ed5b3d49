#include "files/game_folders.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace lupatch {
namespace {

/// What people, and file managers in the games' languages, call a backup.
constexpr std::array<std::string_view, 16> kBackupWords = {
    "backup", "backups",  "bak",       "copy",    "copie", "kopie", "copia",      "old",
    "orig",   "original", "originals", "vanilla", "clean", "saved", "sauvegarde", "sicherung"};

bool hasBackupWord(std::string_view name) {
    std::string words = lowerCase(name);
    std::ranges::replace_if(
        words, [](char c) { return c < 'a' || c > 'z'; }, ' ');
    return std::ranges::any_of(split(words, ' '),
                               [](std::string_view word) { return std::ranges::count(kBackupWords, word) != 0; });
}

/// `lu2` and `lu (1)` are copies of `lu`, in whatever language the rest is.
bool isNamedLikeABackup(std::string_view folder) {
    const std::string name = lowerCase(folder);
    return hasBackupWord(name) || (name.size() > 2 && name.starts_with("lu") && (name[2] < 'a' || name[2] > 'z'));
}

/// The path up to the first folder that is named like a backup. Empty if there is none.
std::string backupFolderOf(std::string_view path) {
    for (size_t start = 0, end = path.find('/'); end != std::string_view::npos;
         start = end + 1, end = path.find('/', start)) {
        if (isNamedLikeABackup(path.substr(start, end - start))) return std::string(path.substr(0, end));
    }
    return {};
}

std::string fileNameOf(std::string_view path) {
    return lowerCase(path.substr(path.rfind('/') + 1));
}

/// Whether it is `global - Copy.lu`, `global (1).lu` or `global.bak.lu`, beside a `global.lu`.
bool isCopyOfNeighbour(const std::string& path, const std::set<std::string>& all) {
    const std::string lower = lowerCase(path);
    const size_t start = lower.rfind('/') + 1;
    const size_t end = lower.rfind('.');
    for (size_t cut = lower.find_first_of(" ._-(", start); cut < end; cut = lower.find_first_of(" ._-(", cut + 1)) {
        const std::string_view rest = std::string_view(lower).substr(cut, end - cut);
        const bool isMarked = rest.starts_with(' ') || rest.starts_with('(') || hasBackupWord(rest);
        if (isMarked && all.contains(lower.substr(0, cut) + lower.substr(end))) return true;
    }
    return false;
}

}  // namespace

std::vector<std::string> containersAmong(std::vector<std::string> files) {
    std::erase_if(files, [](const std::string& name) { return !lowerCase(name).ends_with(".lu"); });
    return files;
}

std::set<std::string> takeOutBackups(std::vector<std::string>& containers) {
    std::set<std::string> all;
    std::set<std::string> gamesOwn;
    for (const std::string& path : containers) {
        all.insert(lowerCase(path));
        if (backupFolderOf(path).empty()) gamesOwn.insert(fileNameOf(path));
    }
    std::set<std::string> backups;
    for (const std::string& path : containers) {
        const std::string folder = backupFolderOf(path);
        if (!folder.empty() && gamesOwn.contains(fileNameOf(path))) backups.insert(folder);
        if (folder.empty() && isCopyOfNeighbour(path, all)) backups.insert(path);
    }
    if (!backups.empty()) {
        std::erase_if(containers, [&](const std::string& path) {
            return backups.contains(path) || backups.contains(backupFolderOf(path));
        });
    }
    return backups;
}

std::set<std::string> gameFoldersOf(const std::vector<std::string>& containers) {
    std::set<std::string> folders;
    for (const std::string& path : containers) {
        const size_t at = ("/" + lowerCase(path)).find("/lu/");
        if (at != std::string::npos) folders.insert(path.substr(0, at == 0 ? 0 : at - 1));
    }
    return folders;
}

}  // namespace lupatch
