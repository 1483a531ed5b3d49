#include "game/source.h"

#include <algorithm>

#include "base/text.h"
#include "kano/rules.h"
#include "lu/container.h"
#include "zip/archive.h"

namespace lupatch {
namespace {

bool hasAt(const ByteSource& file, uint64_t at, std::string_view mark) {
    return file.size() >= at + mark.size() && asText(file.read(at, mark.size())) == mark;
}

/// What a file is, where it is something that people take for the game's files.
std::optional<std::string_view> mistakenFor(const ByteSource& file) {
    if (file.size() == 0) return "the file is empty, as after an unfinished download. Copy or download it again";
    if (hasAt(file, 0, "LIVE") || hasAt(file, 0, "CON ") || hasAt(file, 0, "PIRS")) {
        return "this is an Xbox 360 package (LIVE, CON or PIRS). Extract it first, for example with Xenia's Install "
               "Content or with Velocity, and open the extracted folder";
    }
    // An ISO 9660 volume, or an Xbox file system at the start of a trimmed image or of the three kinds of disc.
    const auto isXboxDisc = [&](uint64_t start) { return hasAt(file, start + 0x10000, "MICROSOFT*XBOX*MEDIA"); };
    if (hasAt(file, 0x8001, "CD001") ||
        std::ranges::any_of(std::array<uint64_t, 4>{0, 0x2080000, 0xFD90000, 0x18300000}, isXboxDisc)) {
        return "this is a disc image (ISO). Extract it first, for example with extract-xiso, and open the extracted "
               "folder";
    }
    if (hasAt(file, 0, "XEX2")) return "this is the game's program. Open the folder that holds it and the lu folder";
    if (hasAt(file, 0, "PK\x03\x04"))
        return "this is a zip archive, not a container. One that holds Lua scripts opens as a GAME; extract any other "
               "first";
    if (hasAt(file, 0, "Rar!") || hasAt(file, 0, "7z\xBC\xAF"))
        return "this is a RAR or 7z archive. Extract it first, and open the extracted folder";
    return std::nullopt;
}

bool hasExtension(std::string_view name, std::string_view extension) {
    return lowerCase(name).ends_with(extension);
}

[[noreturn]] void explainEmptyFolder(const fs::path& folder, const FolderScan& scan) {
    constexpr size_t kFilesToLookAt = 200;
    std::string hint =
        "Open the extracted game's folder, the one that holds lu/ or assets/lu/. 'lupatch demo DIR' writes a sample "
        "game";
    for (size_t i = 0; i < std::min(scan.files.size(), kFilesToLookAt); ++i) {
        try {
            const InputFile file(below(folder, scan.files[i]));
            const auto what = mistakenFor(file);
            if (what && file.size() != 0 && !hasAt(file, 0, "XEX2"))
                hint = fmt::format("It holds {}: {}", scan.files[i], *what);
        } catch (const Error&) {
            // Only a hint is lost.
        }
    }
    fail("{}: there are no .lu containers, Lua scripts or Kano rules in this folder. {}", pathText(folder), hint);
}

}  // namespace

bool isLuaFileName(std::string_view name) {
    return hasExtension(name, ".lua") || hasExtension(name, ".luac");
}

std::vector<SourceFile> findSourceFiles(const Scope& scope, std::vector<Problem>& problems) {
    if (!scope.file.empty()) {
        const FileKind kind =
            within(pathText(scope.path()), [&] { return kindOfFile(scope.file, InputFile(scope.path())); });
        return {{scope.file, scope.path(), kind}};
    }
    const FolderScan scan = scanFolder(scope.folder);
    problems.insert(problems.end(), scan.problems.begin(), scan.problems.end());
    std::vector<SourceFile> files;
    const auto collect = [&](FileKind kind, auto&& belongs) {
        for (const std::string& name : scan.files) {
            if (belongs(name)) files.push_back({name, below(scope.folder, name), kind});
        }
    };
    collect(FileKind::Container, [](std::string_view name) { return hasExtension(name, ".lu"); });
    // One kind a folder: loose scripts beside containers are somebody's notes, and a zip beside scripts is a backup.
    const auto isRuleFile = [](std::string_view name) { return !kano::ruleFileName(name).empty(); };
    if (files.empty() && std::ranges::count(scan.files, "xp.json") != 0) collect(FileKind::KanoRules, isRuleFile);
    if (files.empty()) collect(FileKind::LuaFile, isLuaFileName);
    if (files.empty()) collect(FileKind::KanoRules, isRuleFile);
    if (files.empty()) explainEmptyFolder(scope.folder, scan);
    return files;
}

FileKind kindOfFile(std::string_view name, const ByteSource& file) {
    const Bytes start = file.read(0, std::min<uint64_t>(4, file.size()));
    const bool isArchive = archive::startsLikeArchive(start);
    if (!isArchive && isLuaFileName(name)) return FileKind::LuaFile;
    if (!isArchive && !kano::ruleFileName(name).empty()) return FileKind::KanoRules;
    if (lu::startsLikeContainer(start)) return FileKind::Container;
    // A zip is read from its end, so it may follow a program, as in a game that LÖVE has packaged. Only a Windows
    // program has more behind it, its signature. Any other such file holds the zip inside a format of its own.
    const std::optional<archive::DirectoryEnd> end = archive::findDirectoryEnd(file);
    if (isArchive || (end && (end->endsAt == file.size() || hasAt(file, 0, "MZ")))) return FileKind::Archive;
    requireContainer(file);
    return FileKind::Container;
}

void requireContainer(const ByteSource& file) {
    if (lu::startsLikeContainer(file.read(0, std::min<uint64_t>(4, file.size())))) return;
    fail("{}", mistakenFor(file).value_or("this is not a .lu container: it does not start with x36, ps3 or LUH"));
}

}  // namespace lupatch
