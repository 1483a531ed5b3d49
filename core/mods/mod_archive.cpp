#include "mods/mod_archive.h"

#include "base/encoding.h"
#include "base/text.h"
#include "platform/scope.h"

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
}

std::vector<std::string> ModArchive::unread() const {
    std::set<std::string> names;
    for (const auto& [name, index] : entriesByName_) {
        if (!namesRead_.contains(name) && !name.ends_with('/') && std::ranges::none_of(split(name, '/'), isHiddenName))
            names.insert(printable(name));
    }
    return {names.begin(), names.end()};
}

std::string ModArchive::readText(const std::string& name) {
    if (entriesByName_.count(name) != 1) fail("it is damaged: it should hold one {}", printable(name));
    namesRead_.insert(name);
    const size_t index = entriesByName_.find(name)->second;
    bytesRead_ += std::min(zip_.entries()[index].size, 2 * limits::kModBytes);
    limits::require(bytesRead_, limits::kModBytes, "the size of the mod's content");
    return decodeText(zip_.read(index, limits::kModBytes));
}

}  // namespace lupatch
