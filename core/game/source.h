// What the user named as GAME, and which files that stands for.
#pragma once

#include <string>
#include <vector>

#include "os/file.h"

namespace lupatch {

enum class FileKind : uint8_t { Container, Archive, LuaFile, KanoRules };

/// A folder, or one file in it.
struct Scope {
    fs::path folder;
    /// Empty for the whole folder.
    std::string file;

    static Scope of(const fs::path& given);
    fs::path path() const { return file.empty() ? folder : below(folder, file); }
    bool contains(const fs::path& other) const { return isWithin(other, path()); }
};

struct SourceFile {
    /// Relative to the scope's folder, with forward slashes.
    std::string name;
    fs::path path;
    FileKind kind = FileKind::Container;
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

bool isLuaFileName(std::string_view name);

/// Everything below the folder, but for hidden folders and files.
FolderScan scanFolder(const fs::path& folder);

/// Raises an Error that says what the scope is instead, and what to do, where it holds nothing to open.
std::vector<SourceFile> findSourceFiles(const Scope& scope, std::vector<Problem>& problems);

/// The same kind of Error for a file that should be a container.
void requireContainer(const ByteSource& file);

}  // namespace lupatch
