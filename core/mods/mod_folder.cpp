#include "mods/mod_folder.h"

#include <algorithm>
#include <array>
#include <map>
#include <memory>

#include "base/encoding.h"
#include "base/limits.h"
#include "base/text.h"
#include "platform/scope.h"
#include "platform/whole_file.h"
#include "zip/archive.h"

namespace lupatch {

ModFolder ModFolder::onDisk(const fs::path& folder) {
    const fs::path root = fullPath(folder);
    FolderScan scan = scanFolder(root);
    if (!scan.problems.empty()) fail("{}: {}", pathText(below(root, scan.problems[0].file)), scan.problems[0].cause);
    ModFolder files;
    files.names_ = std::move(scan.files);
    files.placeOf_ = [root](const std::string& name) { return pathText(name.empty() ? root : below(root, name)); };
    files.read_ = [root](const std::string& name, uint64_t limit) {
        const fs::path path = below(root, name);
        if (!isWithin(fullPath(path), root))
            fail("{}: this is a link that leads out of the mod's folder", pathText(path));
        return readFile(path, limit);
    };
    return files;
}

ModFolder ModFolder::inZip(Bytes bytes, const std::string& place) {
    const auto zip = within(place, [&] { return std::make_shared<const archive::Archive>(std::move(bytes)); });
    std::map<std::string, size_t> entries;
    for (size_t i = 0; i < zip->entries().size(); ++i) {
        const std::string name = replaceAll(zip->entries()[i].name, "\\", "/");
        const auto isHidden = [](std::string_view part) { return part != "." && isHiddenName(part); };
        if (name.ends_with('/') || std::ranges::any_of(split(name, '/'), isHidden)) continue;
        if (!entries.emplace(name, i).second) fail("{}: it is damaged: it should hold one {}", place, printable(name));
    }
    ModFolder files;
    for (const auto& entry : entries) files.names_.push_back(entry.first);
    files.placeOf_ = [place](const std::string& name) { return name.empty() ? place : place + ": " + printable(name); };
    files.read_ = [zip, entries, place](const std::string& name, uint64_t limit) {
        return within(place, [&] { return zip->read(entries.at(name), limit); });
    };
    return files;
}

std::string ModFolder::placeOf(const std::string& name) const {
    return placeOf_(name);
}

Bytes ModFolder::read(const std::string& name) {
    const auto isEnding = [lower = lowerCase(name)](std::string_view ending) { return lower.ends_with(ending); };
    constexpr std::array kTextEndings = {".toml", ".txt", ".json", ".csv", ".patch", ".lua"};
    const uint64_t limit = std::ranges::any_of(kTextEndings, isEnding) ? limits::kModBytes : limits::kModFileBytes;
    Bytes bytes = read_(name, limit);
    namesRead_.insert(name);
    limits::require(bytesRead_[limit] += bytes.size(), limit, placeOf(name) + ": the size of the mod's content");
    return bytes;
}

std::vector<std::string> ModFolder::unread() const {
    std::vector<std::string> names;
    for (const std::string& name : names_) {
        if (!namesRead_.contains(name)) names.push_back(printable(name));
    }
    return names;
}

}  // namespace lupatch
