#include "game/derived_games.h"

#include "files/payload.h"
#include "game/cross_script.h"

namespace lupatch {
namespace {

GamePointer gameWithFiles(const Game& game, std::vector<GameFile> files) {
    return std::make_shared<const Game>(game.scope(), game.catalog(), std::move(files), game.folderProblems(),
                                        game.historyProblem());
}

}  // namespace

GamePointer gameWithScripts(const Game& game, const std::vector<ScriptReplacement>& replacements, ScriptReader& reader,
                            const std::vector<AddedString>& strings) {
    std::vector<GameFile> files = game.files();
    for (const auto& [file, hash] : strings) files[file - game.files().data()].pendingStrings.insert(hash);
    std::unordered_map<std::string, std::optional<SharedValues>> analyses;
    for (const auto& [copy, payload, places, givenNames, authored] : replacements) {
        GameFile& file = files[copy.file - game.files().data()];
        if (!file.originalPath && file.originalScripts.empty()) file.originalScripts = file.scripts;
        Script& script = file.scripts[copy.script - copy.file->scripts.data()];
        script.digest = digestOf(payload.bytes);
        script.language = payload.language;
        script.places = places;
        script.givenNames = givenNames;
        script.authored = authored;
        script.pendingBytes = std::make_shared<const Bytes>(payload.bytes);
        script.whyUnreadable.clear();
        std::optional<SharedValues>& values = analyses[script.digest + script.name];
        try {
            if (!values) values.emplace(analysePayload(payload, game.catalog(), reader));
            script.values = *values;
        } catch (const Error& error) {
            script.values = {};
            script.whyUnreadable = error.what();
        }
        if (const auto prefix = script.folderPrefix) putFoldersInFront(script, *prefix);
    }
    recogniseHashes(files);
    return gameWithFiles(game, std::move(files));
}

GamePointer gameWithOtherFiles(const Game& game, const std::set<std::string>& removed, std::vector<GameFile> added) {
    std::vector<GameFile> files = std::move(added);
    for (const GameFile& file : game.files()) {
        if (!removed.contains(file.historyName)) files.push_back(file);
    }
    if (files.empty()) fail("only what a mod has added is open. Open the whole game instead");
    std::ranges::sort(files, {}, &GameFile::name);
    recogniseHashes(files);
    return gameWithFiles(game, std::move(files));
}

GamePointer originalGame(const GamePointer& game) {
    game->requireOriginals();
    const auto hasOriginal = [](const GameFile& file) { return file.originalPath.has_value(); };
    if (std::ranges::none_of(game->files(), hasOriginal)) return game;
    std::vector<GameFile> files = game->files();
    for (GameFile& file : files) {
        if (!file.originalPath || !file.isReadable()) continue;
        file.path = *file.originalPath;
        file.scripts = std::move(file.originalScripts);
        file.originalScripts.clear();
        file.originalPath.reset();
        file.textDigest.clear();
        file.originalTextDigest.clear();
    }
    recogniseHashes(files);
    return gameWithFiles(*game, std::move(files));
}

}  // namespace lupatch
