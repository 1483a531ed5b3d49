#include "app/lua_mods.h"

#include <map>

#include "app/launch_choice.h"
#include "base/encoding.h"
#include "base/text.h"

namespace lupatch {
namespace {

constexpr std::string_view kLuaModsName = "lua_mods";

/// In ReStuff's order: the script's path in small letters, with `/` and no drive, and then only its last part.
std::vector<std::string> namesTriedFor(const Script& script) {
    std::string path = replaceAll(lowerCase(script.path.empty() ? script.name + ".lua" : script.path), "\\", "/");
    if (path.size() > 1 && path[1] == ':') path.erase(0, 2);
    path.erase(0, path.find_first_not_of('/'));
    return {path, path.substr(path.rfind('/') + 1)};
}

std::optional<Port> rememberedPort(const fs::path& game) {
    try {
        return chosenPort(rememberedChoice(game));
    } catch (const Error&) {
        // Starting the game reports a choice that cannot be read. It is no reason to stop a ship.
        return std::nullopt;
    }
}

}  // namespace

std::string ScriptOverride::warning() const {
    return printable(
        fmt::format("ReStuff runs {} in place of the script {}, so changes to that script do not show "
                    "there. Move the file out of lua_mods",
                    pathText(file), script));
}

std::optional<fs::path> luaModsIn(const fs::path& workingFolder) {
    const fs::path folder = below(workingFolder, kLuaModsName);
    return isFolder(folder) ? std::optional(folder) : std::nullopt;
}

std::vector<fs::path> findLuaMods(const Scope& scope) {
    // A file on its own may lie in a folder such as Downloads, which is no game and too large to search.
    if (!scope.file.empty() && lowerCase(pathText(scope.folder.filename())) != "lu") return {};
    const GameSite site = siteOf(scope.folder);
    std::vector<fs::path> workingFolders = findPortHomes(scope.folder, PortKind::ReStuff);
    for (const std::optional<Port>& port : {site.port, rememberedPort(site.home)}) {
        if (port && port->kind == PortKind::ReStuff)
            workingFolders.insert(workingFolders.end(), {port->home, fullPath(port->program.parent_path())});
    }
    std::vector<fs::path> found;
    for (const fs::path& workingFolder : workingFolders) {
        const std::optional<fs::path> folder = luaModsIn(workingFolder);
        if (folder && std::ranges::count(found, *folder) == 0) found.push_back(*folder);
    }
    return found;
}

std::vector<ScriptOverride> findOverrides(const std::vector<fs::path>& luaMods, const std::vector<ScriptCopy>& copies) {
    std::map<fs::path, ScriptOverride> byFile;
    for (const fs::path& folder : luaMods) {
        // Windows and Wine find a file in any letter case.
        std::map<std::string, std::string> files;
        for (const std::string& name : scanFolder(folder).files) files[lowerCase(name)] = name;
        for (const auto& [file, script] : copies) {
            if (file->kind != FileKind::Container || script->language == Language::Text) continue;
            for (const std::string& tried : namesTriedFor(*script)) {
                const auto found = files.find(tried);
                if (found == files.end()) continue;
                const fs::path path = below(folder, found->second);
                const ScriptOverride fresh{path, fmt::format("{}/{}", kLuaModsName, found->second), script->name};
                const Script* original = file->originalOf(*script);
                byFile.try_emplace(path, fresh).first->second.hidesChange |=
                    !original || original->digest != script->digest;
                break;
            }
        }
    }
    std::vector<ScriptOverride> overrides;
    overrides.reserve(byFile.size());
    for (auto& entry : byFile) overrides.push_back(std::move(entry.second));
    return overrides;
}

std::vector<ScriptOverride> findOverrides(const std::vector<fs::path>& luaMods, const Game& game) {
    std::vector<ScriptCopy> copies;
    for (const GameFile& file : game.files()) {
        for (const Script& script : file.scripts) copies.push_back({&file, &script});
    }
    return findOverrides(luaMods, copies);
}

std::vector<std::string> luaModsWarnings(const Game& game, const std::vector<ScriptTransition>& transitions) {
    std::vector<ScriptCopy> changed;
    for (const ScriptTransition& transition : transitions) {
        if (!transition.claimsAfter->code.empty() || !transition.claimsAfter->values.empty())
            changed.push_back(transition.copy);
    }
    std::vector<std::string> warnings;
    if (changed.empty()) return warnings;
    for (const ScriptOverride& found : findOverrides(findLuaMods(game.scope()), changed))
        warnings.push_back(found.warning());
    return warnings;
}

}  // namespace lupatch
