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

std::optional<Port> portIn(const fs::path& home, PortKind kind) {
    const std::optional<fs::path> files = subfolderNamed(home, kind == PortKind::ReStuff ? "assets" : "game");
    if (!files || (kind == PortKind::ReStuff && !subfolderNamed(*files, "lu"))) return std::nullopt;
    const auto isProgram = [&](const std::string& name) { return portNamed(name) == kind; };
    std::vector<fs::path> programs = entriesIn(home, FolderEntry::Type::File, isProgram);
    // NaughtyBearRecomp is published as source, and this is where its instructions build it.
    if (programs.empty() && kind == PortKind::Recomp)
        programs = entriesIn(home / "build" / "game", FolderEntry::Type::File, isProgram);
    if (programs.empty()) return std::nullopt;
#ifdef _WIN32
    return Port{kind, programs.back(), home};
#else
    return Port{kind, programs.front(), home};
#endif
}

/// The parents of this folder and of those above it, wherever the child has this name. The nearest comes first.
std::vector<fs::path> parentsOfFoldersNamed(const fs::path& folder, std::string_view name) {
    std::vector<fs::path> parents;
    for (fs::path child = folder; child.has_relative_path(); child = child.parent_path()) {
        if (lowerCase(pathText(child.filename())) == name) parents.push_back(child.parent_path());
    }
    return parents;
}

}  // namespace

std::optional<PortKind> portNamed(std::string_view fileName) {
    // Windows drops dots and blanks from the end of a name.
    const std::string name = lowerCase(fileName.substr(0, fileName.find_last_not_of(". ") + 1));
    if (name == "restuff" || name == "restuff.exe") return PortKind::ReStuff;
    if (name == "naughtybear" || name == "naughtybear.exe") return PortKind::Recomp;
    return std::nullopt;
}

std::optional<Port> findPort(const fs::path& folder) {
    for (const PortKind kind : {PortKind::ReStuff, PortKind::Recomp}) {
        if (auto port = portIn(folder, kind)) return port;
        for (const fs::path& home : parentsOfFoldersNamed(folder, kind == PortKind::ReStuff ? "assets" : "game")) {
            if (auto port = portIn(home, kind)) return port;
        }
    }
    return std::nullopt;
}

bool isXboxProgramName(std::string_view fileName) {
    return lowerCase(fileName) == "default.xex";
}

std::vector<fs::path> findXboxPrograms(const fs::path& folder) {
    std::vector<fs::path> homes = parentsOfFoldersNamed(folder, "lu");
    homes.insert(homes.begin(), folder);
    for (const fs::path& home : homes) {
        std::vector<fs::path> programs = entriesIn(home, FolderEntry::Type::File, isXboxProgramName);
        if (!programs.empty()) return programs;
    }
    std::map<ptrdiff_t, std::vector<fs::path>> byDepth;
    for (const std::string& name : scanFolder(folder).files) {
        if (isXboxProgramName(name.substr(name.rfind('/') + 1)))
            byDepth[std::ranges::count(name, '/')].push_back(below(folder, name));
    }
    return byDepth.empty() ? std::vector<fs::path>() : byDepth.begin()->second;
}

}  // namespace lupatch
