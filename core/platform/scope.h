// What the user named as GAME, and all that lies in it.
#pragma once

#include <vector>

#include "platform/file.h"

namespace lupatch {

/// A folder, or one file in it.
struct Scope {
    fs::path folder;
    /// Empty for the whole folder.
    std::string file;

    static Scope of(const fs::path& given);
    fs::path path() const { return file.empty() ? folder : below(folder, file); }
    bool contains(const fs::path& other) const { return isWithin(other, path()); }
};

/// Something that could not be read, and so may hide a copy.
struct Problem {
    std::string file;
    std::string cause;
};

struct FolderScan {
    /// Sorted by name. A file that links lead to several times is listed once.
    std::vector<std::string> files;
    std::vector<fs::path> historyFolders;
    std::vector<Problem> problems;
};

constexpr std::string_view kHistoryFolderName = ".lupatch";

/// True for a name that starts with a dot, and for the folder of metadata that macOS adds to the zips that it makes.
bool isHiddenName(std::string_view name);

/// Everything below the folder, but for hidden folders and files.
FolderScan scanFolder(const fs::path& folder);

}  // namespace lupatch
