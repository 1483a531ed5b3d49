// Which files of a scope are opened, and as what.
#pragma once

#include <string>
#include <vector>

#include <set>

#include "platform/scope.h"

namespace lupatch {

enum class FileKind : uint8_t { Container, Archive, LuaFile, JsonFile };

struct SourceFile {
    /// Relative to the scope's folder, with forward slashes.
    std::string name;
    fs::path path;
    FileKind kind = FileKind::Container;
};

bool isContainerName(std::string_view name);
bool isLuaFileName(std::string_view name);

/// Raises an Error that says what the scope is instead, and what to do, where it holds nothing to open.
/// Backups of containers are left out, and named in `backups`.
std::vector<SourceFile> findSourceFiles(const Scope& scope, std::vector<Problem>& problems,
                                        std::set<std::string>* backups = nullptr);

/// For a file that was named by itself. Raises the same kind of Error if it is nothing that lupatch opens.
FileKind kindOfFile(std::string_view name, const ByteSource& file);

/// The same kind of Error for a file that should be a container.
void requireContainer(const ByteSource& file);

}  // namespace lupatch
