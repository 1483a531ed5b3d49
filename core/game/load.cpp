#include "game/load.h"

#include <mutex>

#include "game/cross_script.h"
#include "game/index.h"
#include "game/payload.h"
#include "store/history_view.h"

namespace lupatch {
namespace {

class Loader {
public:
    Loader(const Catalog& catalog, Index& index) : catalog_(catalog), index_(index) {}

    /// Reads `path` as the given file; it is another path for an original. A script that cannot be read is left out.
    std::vector<Script> readScripts(const SourceFile& source, const fs::path& path, FileStamp& stamp,
                                    std::vector<Problem>& problems) {
        std::vector<Script> scripts;
        stamp = stampOf(path).value_or(FileStamp());
        // A loose script is named after its file, and two files can share one kept original.
        const fs::path key = path == source.path ? path : path / toPath(source.name);
        if (auto known = index_.find(key, stamp)) return std::move(*known);
        try {
            const InputFile input(path);
            stamp = input.stamp();
            const auto file = ScriptFile::open(source, input, catalog_);
            for (const Payload& payload : file->payloads()) {
                try {
                    scripts.push_back(analyse(payload));
                } catch (const Error& error) {
                    const bool isWholeFile = source.kind != FileKind::Container && source.kind != FileKind::Archive;
                    problems.push_back(
                        {source.name, (isWholeFile ? "" : "script " + payload.name + ": ") + error.what()});
                }
            }
        } catch (const Error& error) {
            problems.push_back({source.name, error.what()});
        }
        if (problems.empty()) index_.remember(key, stamp, scripts);
        return scripts;
    }

private:
    struct Analysis {
        std::once_flag once;
        std::shared_ptr<const ScriptValues> values;
        std::string failure;
    };

    /// Identical scripts are analysed once.
    Script analyse(const Payload& payload) {
        const Digest digest = digestOf(payload.bytes);
        std::unique_lock lock(mutex_);
        Analysis& analysis = analyses_[digest + payload.name];
        lock.unlock();
        std::call_once(analysis.once, [&] {
            try {
                analysis.values = std::make_shared<const ScriptValues>(analysePayload(payload, catalog_));
            } catch (const Error& error) {
                analysis.failure = error.what();
            }
        });
        if (!analysis.values) fail("{}", analysis.failure);
        return {payload.slot, payload.name, payload.path, payload.language, payload.fixedSize, digest, analysis.values};
    }

    const Catalog& catalog_;
    Index& index_;
    std::mutex mutex_;
    std::unordered_map<std::string, Analysis> analyses_;
};

}  // namespace

GamePointer loadGame(const Scope& scope, const Catalog& catalog, const Feedback& feedback) {
    std::vector<Problem> problems;
    std::vector<GameFile> files;
    for (SourceFile& source : findSourceFiles(scope, problems)) files.push_back({std::move(source)});

    std::string historyProblem;
    try {
        const HistoryView history(scope);
        for (GameFile& file : files) file.originalPath = history.originalOf(file.path);
        history.warnOfUnfinishedShip(feedback);
    } catch (const Error& error) {
        historyProblem = error.what();
    }

    Index index(scope, catalog);
    Loader loader(catalog, index);
    std::vector<std::vector<Problem>> fileProblems(files.size());
    std::vector<std::vector<Problem>> originalProblems(files.size());
    forEachIndex(files.size(), "Reading", feedback, [&](size_t i) {
        GameFile& file = files[i];
        file.scripts = loader.readScripts(file, file.path, file.stamp, fileProblems[i]);
        FileStamp unused;
        if (file.originalPath)
            file.originalScripts = loader.readScripts(file, *file.originalPath, unused, originalProblems[i]);
    });
    for (size_t i = 0; i < files.size(); ++i) {
        problems.insert(problems.end(), fileProblems[i].begin(), fileProblems[i].end());
        if (originalProblems[i].empty() || !files[i].originalScripts.empty() || files[i].scripts.empty()) continue;
        historyProblem =
            fmt::format("the kept original of {} is damaged: {}", files[i].name, originalProblems[i][0].cause);
        files[i].originalPath.reset();
    }
    index.save();
    separateNamesakes(files);
    recogniseHashes(files);
    if (!historyProblem.empty()) feedback.warn(historyProblem);
    return std::make_shared<const Game>(scope, catalog, std::move(files), std::move(problems),
                                        std::move(historyProblem));
}

std::vector<std::string> changedOnDisk(const Game& game) {
    std::vector<std::string> names;
    for (const GameFile& file : game.files()) {
        if (stampOf(file.path).value_or(FileStamp()) != file.stamp) names.push_back(file.name);
    }
    return names;
}

OpenGameFile::OpenGameFile(const GameFile& file, const Catalog& catalog, Purpose purpose) : input_(file.path) {
    bool same = input_.stamp() == file.stamp;
    if (same) scripts_ = ScriptFile::open(file, input_, catalog, purpose);
    for (const Script& script : file.scripts) {
        const Payload* payload = same ? scripts_->find(script.slot) : nullptr;
        same = payload && digestOf(payload->bytes) == script.digest;
    }
    if (!same) fail("it has changed since it was read. Read the game again, and repeat the change");
}

Payload readPayload(const Game& game, const GameFile& file, const Script& script) {
    return within(file.name, [&] { return *OpenGameFile(file, game.catalog()).scripts().find(script.slot); });
}

}  // namespace lupatch
