#include "mods/edition.h"

#include "base/text.h"
#include "lu/container.h"

namespace lupatch {
namespace {

/// Enough that no two scripts of any game share them.
constexpr size_t kKeptDigestDigits = 16;

/// Seam Ripper names the game after the format of the containers that a patch changes, and the sequel has both formats.
bool namesOnlyFilesOfFirstFormat(const Game& game, const Mod& mod) {
    std::set<std::string> names;
    for (const LineEdit& edit : mod.lineEdits) names.insert(edit.file);
    for (const ModValue& value : mod.values) names.insert(value.only.begin(), value.only.end());
    for (const ModAsset& asset : mod.assets) names.insert(asset.only.begin(), asset.only.end());
    return std::ranges::all_of(names, [&](const std::string& name) {
        return std::ranges::any_of(game.files(), [&](const GameFile& file) {
            return namesSameFile(name, file.name) && file.isReadable() &&
                   lu::readContainer(*file.openBytes()).format != lu::Format::Luh;
        });
    });
}

}  // namespace

std::string_view titleOfEdition(std::string_view edition) {
    if (edition == "nb1") return "Naughty Bear";
    if (edition == "pip") return "Panic in Paradise";
    if (edition == "kano") return "Kano's rules";
    return edition == "lua" ? "a zip or folder of Lua scripts" : edition;
}

std::string editionOf(const Game& game) {
    if (game.isKano()) return "kano";
    if (game.files().front().kind != FileKind::Container) return "lua";
    // The first game stores its scripts as bytecode, and the sequel as source.
    bool hasBytecode = false;
    bool hasSource = false;
    for (const GameFile& file : game.files()) {
        for (const Script& script : file.scripts) {
            hasBytecode = hasBytecode || script.language == Language::Bytecode;
            hasSource = hasSource || script.language == Language::LuaSource;
        }
    }
    if (hasBytecode == hasSource) return {};
    return hasBytecode ? "nb1" : "pip";
}

void requireSameGame(const Game& game, const Mod& mod) {
    const std::string here = mod.game.empty() ? "" : editionOf(game);
    const std::string wanted = lowerCase(mod.game);
    // Scripts that were taken out of either game are plain Lua, and the other way round.
    if (here.empty() || here == wanted || here == "lua" || wanted == "lua") return;
    if (wanted == "nb1" && !mod.seamRipperFile.empty() && namesOnlyFilesOfFirstFormat(game, mod)) return;
    fail("the mod {} is for another game: it was made for {}, and this is {}. Nothing was changed", mod.name,
         titleOfEdition(wanted), titleOfEdition(here));
}

std::string modNameOf(const Game& game, const ScriptCopy& copy) {
    if (copy.file->kind == FileKind::Container || copy.file->kind == FileKind::JsonFile) return copy.script->name;
    const std::string_view path = game.topFolder().pathInside(copy.script->path);
    return lowerCase(path.substr(0, path.rfind('.')));
}

std::string shortDigestOf(const Script& script) {
    return script.digest.substr(0, kKeptDigestDigits);
}

ScriptsByModName::ScriptsByModName(const Game& game) {
    for (const GameFile& file : game.files()) {
        for (const Script& script : file.scripts)
            copies_[modNameOf(game, {&file, &script})].push_back({&file, &script});
    }
}

std::vector<ScriptCopy> ScriptsByModName::find(const std::string& name) const {
    const std::string wanted = lowerCase(name);
    if (const auto found = copies_.find(wanted); found != copies_.end()) return found->second;
    const std::vector<ScriptCopy>* only = nullptr;
    for (const auto& [path, copies] : copies_) {
        if (!path.ends_with("/" + wanted) && !wanted.ends_with("/" + path)) continue;
        if (only) return {};
        only = &copies;
    }
    return only ? *only : std::vector<ScriptCopy>();
}

bool namesSameFile(std::string_view given, std::string_view file) {
    const std::string bare = lowerCase(given.substr(given.rfind('/') + 1));
    return bare == lowerCase(file.substr(file.rfind('/') + 1)) || bare == lowerCase(stemOf(file));
}

}  // namespace lupatch
