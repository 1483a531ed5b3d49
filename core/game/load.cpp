#include "game/load.h"

#include <mutex>
#include <numeric>

#include "game/cross_script.h"
#include "game/index.h"
#include "game/payload.h"
#include "game/unreadable_files.h"
#include "store/history_view.h"

namespace lupatch {
namespace {

class Loader {
public:
    Loader(const Catalog& catalog, Index& index) : catalog_(catalog), index_(index) {}

    /// Reads `path` as the given file; it is another path for an original. Raises an Error if it cannot be opened.
    std::vector<Script> readScripts(const SourceFile& source, const fs::path& path, FileStamp& stamp) {
        stamp = stampOf(path).value_or(FileStamp());
        // A loose script is named after its file, and two files can share one kept original.
        const fs::path key = path == source.path ? path : path / toPath(source.name);
        if (auto known = index_.find(key, stamp)) return std::move(*known);
        const InputFile input(path);
        stamp = input.stamp();
        const auto file = ScriptFile::open(source, input, catalog_);
        std::vector<Script> scripts;
        for (const Payload& payload : file->payloads()) scripts.push_back(analyse(payload));
        index_.remember(key, stamp, scripts);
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
        Analysis& analysis = analyses_[digest + payload.name + payload.whyUnreadable];
        lock.unlock();
        std::call_once(analysis.once, [&] {
            try {
                analysis.values = std::make_shared<const ScriptValues>(analysePayload(payload, catalog_));
            } catch (const Error& error) {
                analysis.values = std::make_shared<const ScriptValues>();
                analysis.failure = error.what();
            }
        });
        return {payload.slot,      payload.name, payload.path,    payload.language,
                payload.fixedSize, digest,       analysis.values, analysis.failure};
    }

    const Catalog& catalog_;
    Index& index_;
    std::mutex mutex_;
    std::unordered_map<std::string, Analysis> analyses_;
};

}  // namespace

GamePointer loadGame(const Scope& scope, const Catalog& catalog, const Feedback& feedback) {
    std::vector<Problem> folderProblems;
    std::vector<GameFile> files;
    for (SourceFile& source : findSourceFiles(scope, folderProblems)) files.push_back({std::move(source)});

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
    std::vector<std::string> originalFailures(files.size());
    forEachIndex(files.size(), "Reading", feedback, [&](size_t i) {
        GameFile& file = files[i];
        try {
            file.scripts = loader.readScripts(file, file.path, file.stamp);
        } catch (const Error& error) {
            file.whyUnreadable = error.what();
        }
        try {
            FileStamp unused;
            if (file.originalPath) file.originalScripts = loader.readScripts(file, *file.originalPath, unused);
        } catch (const Error& error) {
            originalFailures[i] = error.what();
        }
    });
    for (size_t i = 0; i < files.size(); ++i) {
        if (originalFailures[i].empty() || files[i].scripts.empty()) continue;
        historyProblem = fmt::format("the kept original of {} is damaged: {}", files[i].name, originalFailures[i]);
        files[i].originalPath.reset();
    }
    index.save();
    findPossibleScripts(files);
    separateNamesakes(files, TopFolder(scope, files));
    recogniseHashes(files);
    if (!historyProblem.empty()) feedback.warn(historyProblem);
    return std::make_shared<const Game>(scope, catalog, std::move(files), std::move(folderProblems),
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

void forEachPayload(const Game& game, const std::vector<ScriptCopy>& copies, std::string_view stage,
                    const Feedback& feedback, const std::function<void(size_t, const Payload&)>& work) {
    struct SharedFile {
        std::mutex mutex;
        std::optional<OpenGameFile> open;
        size_t scriptsLeft = 0;
    };
    std::unordered_map<const GameFile*, SharedFile> files;
    for (const ScriptCopy& copy : copies) ++files[copy.file].scriptsLeft;

    // The scripts are taken file by file, and a file is closed after its last one, so few are in memory at a time.
    std::vector<size_t> order(copies.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](size_t index) { return copies[index].file; });
    forEachIndex(order.size(), stage, feedback, [&](size_t turn) {
        const ScriptCopy& copy = copies[order[turn]];
        SharedFile& file = files.at(copy.file);
        std::unique_lock lock(file.mutex);
        if (!file.open) within(copy.file->name, [&] { file.open.emplace(*copy.file, game.catalog()); });
        const Payload payload = *file.open->scripts().find(copy.script->slot);
        if (--file.scriptsLeft == 0) file.open.reset();
        lock.unlock();
        work(order[turn], payload);
    });
}

}  // namespace lupatch
