#include "files/source.h"

#include <algorithm>

#include "base/text.h"
#include "files/game_folders.h"
#include "files/wrong_input.h"
#include "kano/rules.h"
#include "lu/container.h"
#include "zip/archive.h"

namespace lupatch {
namespace {

bool hasExtension(std::string_view name, std::string_view extension) {
    return lowerCase(name).ends_with(extension);
}

}  // namespace

bool isContainerName(std::string_view name) {
    return lowerCase(name).ends_with(".lu");
}

bool isLuaFileName(std::string_view name) {
    return hasExtension(name, ".lua") || hasExtension(name, ".luac");
}

std::vector<SourceFile> findSourceFiles(const Scope& scope, std::vector<Problem>& problems,
                                        std::set<std::string>* backups) {
    if (!scope.file.empty()) {
        refuseImage(scope.path());
        const FileKind kind =
            within(pathText(scope.path()), [&] { return kindOfFile(scope.file, InputFile(scope.path())); });
        return {{scope.file, scope.path(), kind}};
    }
    refuseUnfinishedExtraction(scope.folder);
    const FolderScan scan = scanFolder(scope.folder);
    problems.insert(problems.end(), scan.problems.begin(), scan.problems.end());
    std::vector<SourceFile> files;
    const auto collect = [&](FileKind kind, auto&& belongs) {
        for (const std::string& name : scan.files) {
            if (belongs(name)) files.push_back({name, below(scope.folder, name), kind});
        }
    };
    std::vector<std::string> containers = containersAmong(scan.files);
    std::set<std::string> leftOut = takeOutBackups(containers);
    if (backups) *backups = std::move(leftOut);
    for (const std::string& name : containers) files.push_back({name, below(scope.folder, name), FileKind::Container});
    // One kind a folder: loose scripts beside containers are somebody's notes, and a zip beside scripts is a backup.
    const auto isRuleFile = [](std::string_view name) { return !kano::ruleFileName(name).empty(); };
    if (files.empty() && std::ranges::count(scan.files, "xp.json") != 0) collect(FileKind::JsonFile, isRuleFile);
    if (files.empty()) collect(FileKind::LuaFile, isLuaFileName);
    if (files.empty()) collect(FileKind::JsonFile, isRuleFile);
    if (files.empty()) {
        failOnFolder(scope.folder, scan, "there are no .lu containers, Lua scripts or Kano rules in this folder",
                     "Open the extracted game's folder, the one that holds lu/ or assets/lu/. 'lupatch demo DIR' "
                     "writes a sample game");
    }
    return files;
}

FileKind kindOfFile(std::string_view name, const ByteSource& file) {
    const Bytes start = file.read(0, std::min<uint64_t>(4, file.size()));
    const bool isArchive = archive::startsLikeArchive(start);
    if (!isArchive && isLuaFileName(name)) return FileKind::LuaFile;
    if (!isArchive && !kano::ruleFileName(name).empty()) return FileKind::JsonFile;
    if (lu::startsLikeContainer(start)) return FileKind::Container;
    // A zip is read from its end, so it may follow a program, as in a game that LÖVE has packaged. Only a Windows
    // program has more behind it, its signature. Any other such file holds the zip inside a format of its own.
    const std::optional<archive::DirectoryEnd> end = archive::findDirectoryEnd(file);
    if (isArchive || (end && (end->endsAt == file.size() || file.hasAt(0, "MZ")))) return FileKind::Archive;
    requireContainer(file);
    return FileKind::Container;
}

void requireContainer(const ByteSource& file) {
    if (lu::startsLikeContainer(file.read(0, std::min<uint64_t>(4, file.size())))) return;
    fail("{}", mistakenFor(file).value_or("this is not a .lu container: it does not start with x36, ps3 or LUH"));
}

}  // namespace lupatch
