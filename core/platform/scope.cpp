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
    return name.starts_with('.') || name == "__MACOSX";
}

FolderScan scanFolder(const fs::path& folder) {
    FolderScan scan;
    std::set<fs::path> seen = {folder};
    struct Place {
        std::string name;
        fs::path real;
        bool isFolder;
    };
    // Links wait until all else is listed, so that a file is known by its own name where it has one.
    std::deque<Place> places = {{"", folder, true}};
    std::deque<Place> links;
    while (!places.empty() || !links.empty()) {
        const bool viaLink = places.empty();
        const Place place = (viaLink ? links : places).front();
        (viaLink ? links : places).pop_front();
        if (viaLink && !seen.insert(place.real).second) continue;
        if (!place.isFolder) {
            const bool listedAlready =
                seen.contains(place.real.parent_path()) && place.real.extension() == toPath(place.name).extension();
            if (!listedAlready) scan.files.push_back(place.name);
            continue;
        }
        try {
            std::vector<FolderEntry> entries = listFolder(place.real);
            std::ranges::sort(entries, {}, &FolderEntry::name);
            for (const FolderEntry& entry : entries) {
                const std::string name = place.name.empty() ? entry.name : place.name + "/" + entry.name;
                const bool isSubfolder = entry.type == FolderEntry::Type::Folder;
                if (isSubfolder && entry.name == kHistoryFolderName) scan.historyFolders.push_back(below(folder, name));
                if (isHiddenName(entry.name)) continue;
                if (entry.isLink) {
                    const fs::path real = fullPath(below(place.real, entry.name));
                    if (!isWithin(folder, real)) links.push_back({name, real, isSubfolder});
                } else if (entry.type == FolderEntry::Type::File) {
                    scan.files.push_back(name);
                } else if (isSubfolder && seen.insert(below(place.real, entry.name)).second) {
                    places.push_back({name, below(place.real, entry.name), true});
                }
            }
        } catch (const Error& error) {
            if (place.name.empty()) throw;
            scan.problems.push_back({place.name, error.what()});
        }
    }
    std::ranges::sort(scan.files);
    return scan;
}

}  // namespace lupatch
