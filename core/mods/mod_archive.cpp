#include "mods/mod_archive.h"

#include "base/encoding.h"
#include "base/text.h"

namespace lupatch {
namespace {

Bytes requireZip(Bytes bytes) {
    if (!archive::startsLikeArchive(bytes)) fail("this is no mod: a .lumod is a zip archive");
    return bytes;
}

}  // namespace

ModArchive::ModArchive(Bytes bytes) : zip_(requireZip(std::move(bytes))) {
    for (size_t i = 0; i < zip_.entries().size(); ++i)
        entriesByName_.emplace(replaceAll(zip_.entries()[i].name, "\\", "/"), i);
    if (entriesByName_.contains(kModManifest)) return;
    const bool holdsSource = std::ranges::any_of(
        entriesByName_, [](const auto& entry) { return ("/" + entry.first).ends_with("/mod.toml"); });
    fail("this is no mod: it should hold one {}{}", kModManifest,
         holdsSource ? ". It holds a mod's source folder, so unzip it and name that folder" : "");
}

std::string ModArchive::readText(const std::string& name) {
    if (entriesByName_.count(name) != 1) fail("it is damaged: it should hold one {}", printable(name));
    const size_t index = entriesByName_.find(name)->second;
    bytesRead_ += std::min(zip_.entries()[index].size, 2 * limits::kModBytes);
    limits::require(bytesRead_, limits::kModBytes, "the size of the mod's content");
    return decodeText(zip_.read(index, limits::kModBytes));
}

}  // namespace lupatch
