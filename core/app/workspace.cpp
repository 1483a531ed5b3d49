#include "app/workspace.h"

#include "app/authored_code.h"
#include "app/carry_over.h"
#include "base/text.h"
#include "game/load.h"
#include "store/editions.h"
#include "store/journal.h"

namespace lupatch {

Workspace::Workspace(const Scope& scope, const Catalog& catalog, const Feedback& feedback) {
    try {
        history_ = std::make_shared<const HistoryView>(scope, HistoryDepth::Layers);
    } catch (const Error& error) {
        historyProblem_ = error.what();
    }
    open(scope, catalog, feedback);
}

Workspace::Workspace(std::shared_ptr<const HistoryView> history, const Catalog& catalog, const Feedback& feedback)
    : history_(std::move(history)) {
    open(history_->scope(), catalog, feedback);
}

void Workspace::open(const Scope& scope, const Catalog& catalog, const Feedback& feedback) {
    // The game keeps this function, and may outlive the workspace.
    computer_ = std::make_unique<ScriptComputer>([view = history_, problem = historyProblem_](const Blob& blob) {
        if (!view) fail("{}", problem);
        return view->readBlob(blob);
    });
    const auto keptOriginal = [&](const fs::path& path) -> std::optional<KeptOriginal> {
        const TrackedFile* tracked = history_ ? history_->tracked(path) : nullptr;
        if (!tracked) return std::nullopt;
        return KeptOriginal{history_->versionFile(tracked->original), tracked->original};
    };
    GameParts parts = readGame(scope, catalog, keptOriginal, feedback);
    const bool isHome = !history_ || history_->store().home() == scope.folder;
    for (GameFile& file : parts.files) file.historyName = isHome ? file.name : history_->nameOf(file.path);

    if (history_) {
        history_->warnOfTrouble(feedback);
        ledger_ = history_->history().ledger;
        if (const auto originals = takeOutsideChanges(parts.files, catalog); !originals.empty()) {
            replaced_.earlierGame = std::make_shared<const Game>(scope, catalog, parts.files, parts.folderProblems, "");
            takeNewEdition(originals, parts.files);
            std::vector<std::string> names;
            for (const std::string& name : replaced_.names) names.push_back(history_->shownName(name));
            feedback.warn(
                fmt::format("replaced, as by an update of the game, and now the originals: {}. Any ship puts mods "
                            "and your edits back in there",
                            listSome(names)));
        }
    }
    backups_ = std::move(parts.backups);
    for (GameFile& file : parts.files) {
        const auto tracked = ledger_.files.find(file.historyName);
        if (tracked == ledger_.files.end()) continue;
        if (tracked->second.isAdded) file.addedAs = tracked->second.original;
        for (Script& script : file.scripts) {
            const ScriptKey key{file.historyName, script.key};
            const auto shipped = ledger_.scripts.find(key);
            if (file.originalPath && shipped != ledger_.scripts.end()) script.places = shipped->second.places;
            const ScriptClaims claims = codeClaimsOn(ledger_.stack, key);
            script.givenNames = claims.givenNames();
            script.authored = authoredCodeOf(claims, computer_->blobReader());
        }
    }
    const std::string problem = historyProblem_.empty() ? parts.originalsProblem : historyProblem_;
    if (!problem.empty()) feedback.warn(problem);
    game_ =
        std::make_shared<const Game>(scope, catalog, std::move(parts.files), std::move(parts.folderProblems), problem);
}

bool Workspace::isAsShipped(const GameFile& file) const {
    if (!file.digest.empty() && file.digest != ledger_.files.at(file.historyName).shipped) return false;
    if (!file.textDigest.empty()) {
        const auto shipped = ledger_.scripts.find({file.historyName, kTextKey});
        const Digest& expected = shipped == ledger_.scripts.end() ? file.originalTextDigest : shipped->second.digest;
        if (file.textDigest != expected) return false;
    }
    return std::ranges::all_of(file.scripts, [&](const Script& script) {
        const auto shipped = ledger_.scripts.find({file.historyName, script.key});
        if (shipped != ledger_.scripts.end()) return shipped->second.digest == script.digest;
        const Script* original = file.originalOf(script);
        return original && original->digest == script.digest;
    });
}

std::map<std::string, Digest> Workspace::takeOutsideChanges(const std::vector<GameFile>& files,
                                                            const Catalog& catalog) {
    std::map<std::string, Digest> newOriginals;
    std::set<std::string> backToOriginal;
    for (const GameFile& file : files) {
        if (!file.originalPath || isAsShipped(file)) continue;
        const Digest first = ledger_.files.at(file.historyName).original;
        const Digest now = digestOfFile(file.path);
        if (now == first && !ledger_.files.at(file.historyName).isAdded) {
            backToOriginal.insert(file.historyName);
            continue;
        }
        if (isNewEdition(*history_, ledger_, file.historyName, now, catalog)) {
            newOriginals[file.historyName] = now;
            continue;
        }
        within(file.name, [&] {
            FileVersion original(file, *file.originalPath, first, catalog, &file.originalScripts);
            FileVersion present(file, file.path, now, catalog, &file.scripts);
            takeScripts(ledger_, LayerKind::OtherProgram, file.historyName, original, present, *computer_, catalog);
            if (file.kind == FileKind::Container) takeAssets(ledger_, file, original, present);
        });
        rebaseFile(ledger_, file.historyName, now, ReplacedBy::OtherProgram);
    }
    // An update that brings every file anew also brings those that it did not change. Nobody meant to restore them.
    if (!newOriginals.empty()) {
        for (const std::string& name : std::exchange(backToOriginal, {}))
            newOriginals[name] = ledger_.files.at(name).original;
    }
    ledger_.resetFiles(backToOriginal);
    return newOriginals;
}

void Workspace::takeNewEdition(const std::map<std::string, Digest>& originals, std::vector<GameFile>& files) {
    replaced_.layers = ledger_.stack;
    for (const auto& [name, digest] : originals) {
        replaced_.names.insert(name);
        ledger_.files[name] = TrackedFile::untouched(digest);
    }
    std::erase_if(ledger_.scripts, [&](const auto& entry) { return originals.contains(entry.first.file); });
    for (Layer& layer : ledger_.stack.layers) {
        layer.changes.renameFiles(
            [&](const std::string& name) { return originals.contains(name) ? std::nullopt : std::optional(name); });
    }
    for (GameFile& file : files) {
        if (!originals.contains(file.historyName)) continue;
        file.originalPath.reset();
        file.originalScripts.clear();
        file.textDigest = file.originalTextDigest = {};
    }
}

const Stack& Workspace::layersToShip() const {
    return replaced_.names.empty() ? ledger_.stack : carriedOver().layers;
}

const CarriedOver& Workspace::carriedOver() const {
    return *carriedOver_.get([this] { return std::make_shared<const CarriedOver>(carryOver(*this)); });
}

const std::shared_ptr<const HistoryView>& Workspace::history() const {
    if (!history_) fail("{}", historyProblem_);
    return history_;
}

FileVersion Workspace::originalOf(const GameFile& file) const {
    const auto tracked = ledger_.files.find(file.historyName);
    if (tracked == ledger_.files.end() || replaced_.names.contains(file.historyName))
        return {file, file.path, presentDigestOf(file, game_->catalog()), game_->catalog(), &file.scripts};
    const Digest& digest = tracked->second.original;
    return {file, history()->versionFile(digest), digest, game_->catalog(),
            file.originalPath ? &file.originalScripts : nullptr};
}

GamePointer loadGame(const Scope& scope, const Catalog& catalog, const Feedback& feedback) {
    return Workspace(scope, catalog, feedback).gamePointer();
}

}  // namespace lupatch
