// Inside lupatch a path's text is UTF-8 on every system.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace lupatch {

namespace fs = std::filesystem;

fs::path toPath(std::string_view utf8);
/// With forward slashes.
std::string pathText(const fs::path& path);

/// The form to hand to the system, which on Windows has no limit of 260 characters.
fs::path systemPath(const fs::path& path);

/// Absolute, with links resolved as far as the path exists.
fs::path fullPath(const fs::path& path);
bool isWithin(const fs::path& path, const fs::path& folder);
/// `path` must be within `folder`.
std::string relativeName(const fs::path& path, const fs::path& folder);
/// The file with a relative name that has forward slashes.
fs::path below(const fs::path& folder, std::string_view name);

bool pathExists(const fs::path& path);
bool isFolder(const fs::path& path);
/// No folder, pipe or device.
bool isPlainFile(const fs::path& path);

std::optional<std::string> environmentVariable(const char* name);

/// lupatch's own folders for this user; none where the system names no home.
std::optional<fs::path> configFolder();
std::optional<fs::path> cacheFolder();

}  // namespace lupatch
