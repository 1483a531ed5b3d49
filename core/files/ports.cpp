#include "files/ports.h"

#include <algorithm>
#include <map>

#include "base/text.h"

namespace lupatch {
namespace {

/// Sorted by name, so that a program with no extension comes first. A folder that cannot be listed has none.
template <class Matches>
std::vector<fs::path> entriesIn(const fs::path& folder, FolderEntry::Type type, Matches&& matches) {
    std::vector<fs::path> paths;
    try {
        for (const FolderEntry& entry : listFolder(folder)) {
            if (entry.type == type && matches(entry.name)) paths.push_back(below(folder, entry.name));
        }
    } catch (const Error&) {
        return {};
    }
    std::ranges::sort(paths);
    return paths;
}

std::optional<fs::path> subfolderNamed(const fs::path& folder, std::string_view name) {
    const auto found =
        entriesIn(folder, FolderEntry::Type::Folder, [&](const std::string& own) { return lowerCase(own) == name; });
    return found.empty() ? std::nullopt : std::optional(found.front());
}

std::string_view gameFolderName(PortKind kind) {
    return kind == PortKind::ReStuff ? "assets" : "game";
}

/// The ports are published as source, and these are where their instructions build them.
std::vector<fs::path> buildFoldersIn(const fs::path& home) {
    std::vector<fs::path> folders =
        entriesIn(home / "out" / "build", FolderEntry::Type::Folder, [](const std::string&) { return true; });
    folders.push_back(home / "build" / "game");
    return folders;
}

std::optional<fs::path> programIn(const fs::path& folder, PortKind kind) {
    const std::vector<fs::path> programs =
        entriesIn(folder, FolderEntry::Type::File, [&](const std::string& name) { return portNamed(name) == kind; });
    if (programs.empty()) return std::nullopt;
#ifdef _WIN32
    return programs.back();
#else
    return programs.front();
#endif
}

std::optional<fs::path> newestBuildIn(const fs::path& home, PortKind kind) {
    std::vector<fs::path> builds;
    for (const fs::path& folder : buildFoldersIn(home)) {
        if (const std::optional<fs::path> program = programIn(folder, kind)) builds.push_back(*program);
    }
    if (builds.empty()) return std::nullopt;
    return std::ranges::max(builds, {},
                            [](const fs::path& path) { return stampOf(path).value_or(FileStamp()).modified; });
}

/// The parents of this folder and of those above it, wherever the child has this name. The nearest comes first.
std::vector<fs::path> parentsOfFoldersNamed(const fs::path& folder, std::string_view name) {
    std::vector<fs::path> parents;
    for (fs::path child = folder; child.has_relative_path(); child = child.parent_path()) {
        if (lowerCase(pathText(child.filename())) == name) parents.push_back(child.parent_path());
    }
    return parents;
}

std::vector<fs::path> findConsolePrograms(const fs::path& folder, bool (*isProgramName)(std::string_view)) {
    std::vector<fs::path> homes = parentsOfFoldersNamed(folder, "lu");
    homes.insert(homes.begin(), folder);
    for (const fs::path& parent : parentsOfFoldersNamed(folder, "usrdir"))
        homes.push_back(subfolderNamed(parent, "usrdir").value_or(parent));
    for (const fs::path& home : homes) {
        std::vector<fs::path> programs = entriesIn(home, FolderEntry::Type::File, isProgramName);
        if (!programs.empty()) return programs;
    }
    std::map<ptrdiff_t, std::vector<fs::path>> byDepth;
    for (const std::string& name : scanFolder(folder).files) {
        if (isProgramName(name.substr(name.rfind('/') + 1)))
            byDepth[std::ranges::count(name, '/')].push_back(below(folder, name));
    }
    return byDepth.empty() ? std::vector<fs::path>() : byDepth.begin()->second;
}

}  // namespace

std::optional<PortKind> portNamed(std::string_view fileName) {
    // Windows drops dots and blanks from the end of a name.
    const std::string name = lowerCase(fileName.substr(0, fileName.find_last_not_of(". ") + 1));
    if (name == "restuff" || name == "restuff.exe") return PortKind::ReStuff;
    if (name == "naughtybear" || name == "naughtybear.exe") return PortKind::Recomp;
    return std::nullopt;
}

std::optional<fs::path> gameFolderOf(const fs::path& home, PortKind kind) {
    const std::optional<fs::path> files = subfolderNamed(home, gameFolderName(kind));
    return files && (kind != PortKind::ReStuff || subfolderNamed(*files, "lu")) ? files : std::nullopt;
}

std::vector<fs::path> findPortHomes(const fs::path& folder, PortKind kind) {
    std::vector<fs::path> homes = parentsOfFoldersNamed(folder, gameFolderName(kind));
    homes.insert(homes.begin(), folder);
    std::erase_if(homes, [&](const fs::path& home) { return !gameFolderOf(home, kind); });
    return homes;
}

std::optional<Port> findPort(const fs::path& folder) {
    for (const PortKind kind : {PortKind::ReStuff, PortKind::Recomp}) {
        for (const fs::path& home : findPortHomes(folder, kind)) {
            std::optional<fs::path> program = programIn(home, kind);
            if (!program) program = newestBuildIn(home, kind);
            if (program) return Port{kind, *program, home};
        }
    }
    return std::nullopt;
}

std::optional<Port> portAt(const fs::path& program) {
    const std::optional<PortKind> kind = portNamed(pathText(program.filename()));
    if (!kind || !program.is_absolute() || !isPlainFile(program)) return std::nullopt;
    const fs::path folder = fullPath(program.parent_path());
    for (fs::path home = folder; !gameFolderOf(folder, *kind) && home.has_relative_path(); home = home.parent_path()) {
        if (std::ranges::count(buildFoldersIn(home), folder) != 0) return Port{*kind, program, home};
    }
    return Port{*kind, program, folder};
}

bool isXboxProgramName(std::string_view fileName) {
    return lowerCase(fileName) == "default.xex";
}

std::vector<fs::path> findXboxPrograms(const fs::path& folder) {
    return findConsolePrograms(folder, isXboxProgramName);
}

std::vector<fs::path> findPs3Programs(const fs::path& folder) {
    return findConsolePrograms(folder, [](std::string_view name) { return lowerCase(name) == "eboot.bin"; });
}

}  // namespace lupatch
