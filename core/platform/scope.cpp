#include "platform/scope.h"

#include <algorithm>
#include <deque>
#include <set>

#include "base/text.h"

namespace lupatch {

Scope Scope::of(const fs::path& given) {
    const fs::path full = fullPath(given);
    if (given.empty() || !pathExists(full)) {
        // On Windows, a backslash before a closing quote takes the quote and all that follows into the argument.
        const bool swallowedQuote = pathText(given).find('"') != std::string::npos;
        fail("{}: there is no such file or folder{}", pathText(given),
             swallowedQuote ? ". Leave out the backslash before the closing quote" : "");
    }
    if (isFolder(full)) return {full, {}};
    // A link keeps its own name. Otherwise the history needs the file's real spelling, where letter case does not
    // count.
    const fs::path folder = fullPath(given.has_parent_path() ? given.parent_path() : ".");
    const bool isRespelt = lowerCase(pathText(full)) == lowerCase(pathText(folder / given.filename()));
    return {folder, pathText((isRespelt ? full : given).filename())};
}

bool isHiddenName(std::string_view name) {
    if (name.starts_with('.') || name == "__MACOSX") return true;
    // Windows' Explorer leaves these in folders, and does not show them.
    const std::string lower = lowerCase(name);
    return lower == "thumbs.db" || lower == "desktop.ini";
}

FolderScan scanFolder(const fs::path& folder) {
    FolderScan scan;
    std::set<fs::path> seen = {folder};
    struct Unvisited {
        std::string name;
        fs::path real;
        bool isFolder;
    };
    // Links wait until all else is listed, so that a file is known by its own name where it has one.
    std::deque<Unvisited> folders = {{"", folder, true}};
    std::deque<Unvisited> links;
    while (!folders.empty() || !links.empty()) {
        const bool viaLink = folders.empty();
        std::deque<Unvisited>& queue = viaLink ? links : folders;
        const Unvisited next = queue.front();
        queue.pop_front();
        if (viaLink && !seen.insert(next.real).second) continue;
        if (!next.isFolder) {
            const bool listedAlready =
                seen.contains(next.real.parent_path()) && next.real.extension() == toPath(next.name).extension();
            if (!listedAlready) scan.files.push_back(next.name);
            continue;
        }
        try {
            std::vector<FolderEntry> entries = listFolder(next.real);
            std::ranges::sort(entries, {}, &FolderEntry::name);
            for (const FolderEntry& entry : entries) {
                const std::string name = next.name.empty() ? entry.name : next.name + "/" + entry.name;
                const bool isSubfolder = entry.type == FolderEntry::Type::Folder;
                if (isSubfolder && entry.name == kHistoryFolderName) scan.historyFolders.push_back(below(folder, name));
                if (isHiddenName(entry.name)) continue;
                if (entry.isLink) {
                    const fs::path real = fullPath(below(next.real, entry.name));
                    if (!isWithin(folder, real)) links.push_back({name, real, isSubfolder});
                } else if (entry.type == FolderEntry::Type::File) {
                    scan.files.push_back(name);
                } else if (isSubfolder && seen.insert(below(next.real, entry.name)).second) {
                    folders.push_back({name, below(next.real, entry.name), true});
                }
            }
        } catch (const Error& error) {
            if (next.name.empty()) throw;
            scan.problems.push_back({next.name, error.what()});
        }
    }
    std::ranges::sort(scan.files);
    return scan;
}

}  // namespace lupatch
