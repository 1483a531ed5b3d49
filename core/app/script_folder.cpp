#include "app/script_folder.h"

#include "base/encoding.h"
#include "base/text.h"
#include "game/script_export.h"
#include "platform/document.h"
#include "platform/whole_file.h"
#include "zip/archive.h"

namespace lupatch {
namespace {

constexpr DocumentType kWrittenScriptsType{"lupatch-written-scripts", 1};
constexpr const char* kWrittenScriptsFile = ".lupatch-written";
/// No script has this name, since theirs have no slash.
constexpr const char* kWrittenScriptsManifest = "lupatch/manifest.json";
/// In front of a script's name, for the text that was last shipped from its file.
constexpr const char* kShippedPrefix = "lupatch/shipped/";

/// Empty for a folder that was made another way. Each of its scripts is then compared with the game's.
std::map<std::string, Bytes> writtenScripts(const fs::path& folder) {
    const fs::path path = folder / kWrittenScriptsFile;
    std::map<std::string, Bytes> texts;
    if (!pathExists(path)) return texts;
    Bytes bytes = readFile(path, limits::kArchiveBytes);
    within(pathText(path), [&] {
        const archive::Archive zip(std::move(bytes));
        uint64_t total = 0;
        for (size_t i = 0; i < zip.entries().size(); ++i) {
            limits::require(total += zip.entries()[i].size, limits::kArchiveBytes, "the size of all scripts together");
            texts[zip.entries()[i].name] = zip.read(i, limits::kTextFileBytes);
        }
        openDocument(kWrittenScriptsType, asText(texts[kWrittenScriptsManifest]));
    });
    return texts;
}

}  // namespace

void rememberWrittenScripts(const fs::path& folder, std::map<std::string, Bytes> texts) {
    texts.emplace(kWrittenScriptsManifest, toBytes(writeDocument(kWrittenScriptsType, Json::object())));
    writeScratchFile(folder / kWrittenScriptsFile, archive::buildArchive(texts));
}

void rememberShippedScripts(const fs::path& folder, const std::vector<EditedScript>& scripts) {
    std::map<std::string, Bytes> texts = writtenScripts(folder);
    if (texts.empty() || scripts.empty()) return;
    for (const EditedScript& script : scripts) {
        const std::string key = kShippedPrefix + lowerCase(pathText(toPath(script.source).filename()));
        if (script.saved == script.startedFrom) {
            texts.erase(key);
        } else {
            texts[key] = script.saved;
        }
    }
    writeFile(folder / kWrittenScriptsFile, archive::buildArchive(texts));
}

std::vector<EditedScript> readScriptFolder(const Game& game, const fs::path& folder, const FileFilter& filter) {
    if (!isFolder(folder)) fail("{}: expected a folder of scripts", pathText(folder));
    filter.requireKnown(game);
    const std::map<std::string, Bytes> written = writtenScripts(folder);
    const ScriptExport names(game);
    std::vector<EditedScript> scripts;
    for (const std::string& name : scanFolder(folder).files) {
        const bool isScript =
            game.files().front().kind == FileKind::JsonFile ? lowerCase(name).ends_with(".json") : isLuaFileName(name);
        if (!isScript || name.find('/') != std::string::npos) continue;
        const fs::path path = below(folder, name);
        EditedScript script{pathText(path), {}, readFile(path, limits::kScriptBytes)};
        if (const auto text = written.find(lowerCase(name)); text != written.end()) script.startedFrom = text->second;
        if (const auto text = written.find(kShippedPrefix + lowerCase(name)); text != written.end())
            script.shippedEarlier = text->second;
        if (script.saved == script.startedFrom && !script.shippedEarlier) continue;
        const ScriptVersion* version = names.find(name);
        if (!version) fail("{}: the game has no script of that name, and scripts cannot be added", script.source);
        for (const ScriptCopy& copy : version->copies) {
            if (filter.admits(copy.file->name)) script.copies.push_back(keyOf(copy));
        }
        scripts.push_back(std::move(script));
    }
    if (scripts.empty() && written.empty()) fail("{}: there is no script in this folder", pathText(folder));
    return scripts;
}

}  // namespace lupatch
