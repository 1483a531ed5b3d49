#include "mods/find_mod.h"

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "base/encoding.h"
#include "base/text.h"
#include "mods/mod_archive.h"
#include "mods/mod_file.h"
#include "mods/mod_source.h"

namespace lupatch {
namespace {

bool isFileNamed(const std::string& path, std::string_view name) {
    return lowerCase(path.substr(path.rfind('/') + 1)) == name;
}

/// The files that each stand for a mod. Beside its source, a packed mod is only what was built from that.
std::vector<std::string> outermostMods(const ModFolder& folder) {
    std::map<std::pair<std::ptrdiff_t, int>, std::vector<std::string>> byRank;
    for (const std::string& name : folder.names()) {
        const std::ptrdiff_t depth = std::ranges::count(name, '/');
        const std::string lower = lowerCase(name);
        if (isFileNamed(name, kSourceManifest)) byRank[{depth, 0}].push_back(name);
        if (lower.ends_with(".lumod") || lower.ends_with(".srpatch")) byRank[{depth, 1}].push_back(name);
        if (isFileNamed(name, kModManifest)) byRank[{depth, 2}].push_back(name);
    }
    return byRank.empty() ? std::vector<std::string>() : byRank.begin()->second;
}

/// A .lumod that was unzipped, as some browsers do with a download.
Bytes packAgain(ModFolder& folder, const std::string& top) {
    std::map<std::string, Bytes> files;
    for (const std::string& name : folder.names()) {
        if (name.starts_with(top)) files[name.substr(top.size())] = folder.read(name);
    }
    return archive::buildArchive(files);
}

}  // namespace

Mod findMod(ModFolder folder, std::string_view fallbackName) {
    const std::vector<std::string> found = outermostMods(folder);
    if (found.empty()) {
        fail("{}: this is no mod: it has no {}, {} or .lumod{}", folder.placeOf(), kSourceManifest, kModManifest,
             folder.names().empty() ? "" : ", only " + listSome(folder.unread()));
    }
    if (found.size() > 1)
        fail("{}: it holds several mods: {}. Take out the ones that you want, and name those", folder.placeOf(),
             printable(listSome(found)));

    const std::string& name = found[0];
    const std::string top = name.substr(0, name.rfind('/') + 1);
    Mod mod;
    if (isFileNamed(name, kSourceManifest)) {
        mod = readModSource(folder, top);
    } else {
        const bool isUnzipped = isFileNamed(name, kModManifest);
        Bytes bytes = isUnzipped ? packAgain(folder, top) : folder.read(name);
        mod = within(folder.placeOf(name),
                     [&] { return parseMod(std::move(bytes), isUnzipped ? fallbackName : stemOf(name)); });
    }
    for (std::string& unread : folder.unread()) mod.unread.push_back(std::move(unread));
    return mod;
}

}  // namespace lupatch
