#include "game/top_folder.h"

#include "base/text.h"
#include "game/game.h"
#include "lua/analysis/naming.h"

namespace lupatch {
namespace {

/// `mod` for `mod_1.0.0`, `mod-v2` and `mod1.4-beta`, but not for `level_2`. In a value's name, a point is an `_`.
std::string_view withoutVersion(std::string_view name, char point) {
    constexpr std::string_view kSeparators = "-_ .";
    for (size_t at = 0; at < name.size(); ++at) {
        if (!isDigit(name[at])) continue;
        const std::string_view before = name.substr(0, at);
        const bool followsV =
            at >= 2 && lowerCase(name[at - 1]) == 'v' && kSeparators.find(name[at - 2]) != std::string::npos;
        while (at < name.size() && isDigit(name[at])) ++at;
        const bool hasSecondNumber = at + 1 < name.size() && name[at] == point && isDigit(name[at + 1]);
        if (!followsV && !hasSecondNumber) continue;
        const std::string_view stem = before.substr(0, before.size() - (followsV ? 1 : 0));
        return stem.substr(0, stem.find_last_not_of(kSeparators) + 1);
    }
    return name;
}

std::string_view folderOfAllScripts(const std::vector<GameFile>& files) {
    std::string_view common;
    for (const GameFile& file : files) {
        if (file.kind != FileKind::Archive && file.kind != FileKind::LuaFile) return {};
        for (const Script& script : file.scripts) {
            const size_t slash = script.path.find('/');
            const std::string_view folder = std::string_view(script.path).substr(0, slash);
            if (slash == std::string::npos || (!common.empty() && folder != common)) return {};
            common = folder;
        }
    }
    return common;
}

}  // namespace

TopFolder::TopFolder(const Scope& scope, const std::vector<GameFile>& files)
    : folder_(folderOfAllScripts(files)), isVersioned_(withoutVersion(folder_, '.') != folder_) {
    const std::string gameName =
        scope.file.empty() ? pathText(scope.folder.filename()) : std::string(stemOf(scope.file));
    project_ = analysis::namePart(withoutVersion(folder_.empty() ? gameName : folder_, '.'));
}

std::string_view TopFolder::pathInside(std::string_view path) const {
    return isVersioned_ ? path.substr(path.find('/') + 1) : path;
}

std::string TopFolder::nameHere(std::string_view name) const {
    const std::string_view first = name.substr(0, name.find('.'));
    const bool startsWithTopFolder =
        first == project_ || withoutVersion(first, '_') == project_ || first == analysis::namePart(folder_);
    if (startsWithTopFolder) name.remove_prefix(std::min(name.size(), first.size() + 1));
    const bool namesHaveFolder = !folder_.empty() && !isVersioned_;
    return (namesHaveFolder ? project_ + "." : "") + std::string(name);
}

}  // namespace lupatch
