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

std::vector<std::string> ModArchive::names() const {
    std::set<std::string> names;
    for (const auto& [name, index] : entriesByName_) {
        if (!name.ends_with('/') && std::ranges::none_of(split(name, '/'), isHiddenName)) names.insert(name);
    }
    return {names.begin(), names.end()};
}

std::vector<std::string> ModArchive::unread() const {
    std::vector<std::string> unread;
    for (const std::string& name : names()) {
        if (!namesRead_.contains(name)) unread.push_back(printable(name));
    }
    return unread;
}

Bytes ModArchive::read(const std::string& name, uint64_t& total, uint64_t limit) {
    if (entriesByName_.count(name) != 1) fail("it is damaged: it should hold one {}", printable(name));
    namesRead_.insert(name);
    const size_t index = entriesByName_.find(name)->second;
    limits::require(total += std::min(zip_.entries()[index].size, 2 * limit), limit, "the size of the mod's content");
    return zip_.read(index, limit);
}

std::string ModArchive::readText(const std::string& name) {
    return decodeText(read(name, textBytesRead_, limits::kModBytes));
}

Bytes ModArchive::readArt(const std::string& name) {
    return read(name, artBytesRead_, limits::kModFileBytes);
}

}  // namespace lupatch
