#include "platform/paths.h"

#include <algorithm>
#include <cstdlib>

namespace lupatch {
namespace {

std::optional<fs::path> userFolder([[maybe_unused]] const char* windowsVariable,
                                   [[maybe_unused]] const char* xdgVariable, [[maybe_unused]] const char* belowHome) {
#ifdef _WIN32
    const auto base = environmentVariable(windowsVariable);
    return base ? std::optional(fullPath(toPath(*base)) / "lupatch") : std::nullopt;
#else
    if (const auto base = environmentVariable(xdgVariable); base && base->starts_with('/'))
        return toPath(*base) / "lupatch";
    const auto home = environmentVariable("HOME");
    return home ? std::optional(toPath(*home) / belowHome / "lupatch") : std::nullopt;
#endif
}

}  // namespace

#ifndef _WIN32

fs::path toPath(std::string_view utf8) {
    return utf8;
}

std::string pathText(const fs::path& path) {
    return path.native();
}

std::optional<std::string> environmentVariable(const char* name) {
    const char* value = std::getenv(name);
    return value && *value ? std::optional<std::string>(value) : std::nullopt;
}

fs::path systemPath(const fs::path& path) {
    return path;
}

fs::path fullPath(const fs::path& path) {
    std::error_code error;
    const fs::path absolute = fs::absolute(path, error);
    fs::path full = fs::weakly_canonical(absolute, error);
    if (error) full = absolute.lexically_normal();
    return full.has_filename() ? full : full.parent_path();
}

bool pathExists(const fs::path& path) {
    std::error_code error;
    return fs::exists(path, error);
}

bool isFolder(const fs::path& path) {
    std::error_code error;
    return fs::is_directory(path, error);
}

bool isPlainFile(const fs::path& path) {
    std::error_code error;
    return fs::is_regular_file(path, error);
}

#endif

bool isWithin(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

std::string relativeName(const fs::path& path, const fs::path& folder) {
    const std::string rest = pathText(path).substr(pathText(folder).size());
    return rest.starts_with('/') ? rest.substr(1) : rest;
}

fs::path below(const fs::path& folder, std::string_view name) {
    return folder / toPath(name);
}

std::optional<fs::path> configFolder() {
    return userFolder("APPDATA", "XDG_CONFIG_HOME", ".config");
}

std::optional<fs::path> cacheFolder() {
    return userFolder("LOCALAPPDATA", "XDG_CACHE_HOME", ".cache");
}

}  // namespace lupatch
