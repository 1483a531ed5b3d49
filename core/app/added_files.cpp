#include "app/added_files.h"

#include "base/text.h"
#include "game/derived_games.h"
#include "game/game_assets.h"
#include "game/load.h"
#include "store/journal.h"

namespace lupatch {
namespace {

/// The changes to one script, as they would be in its copy in another file.
ChangeSet changesMovedTo(const std::string& file, const ChangeSet& changes, const ScriptKey& script) {
    ChangeSet moved;
    const ScriptKey there{file, script.script};
    if (changes.code.contains(script)) moved.code[there] = changes.code.at(script);
    for (const ValueKey& key : changes.valuesOf(script)) moved.values[{there, key.place}] = changes.values.at(key);
    return moved;
}

class AddedFilePlanner {
public:
    AddedFilePlanner(const Workspace& workspace, Plan& plan)
        : workspace_(workspace), plan_(plan), ledger_(plan.ledger), wanted_(addedFilesOf(plan.ledger.stack)) {}

    std::map<std::string, NewFile> run() {
        std::set<std::string> names;
        std::set<std::string> inLowerCase;
        for (const auto& entry : wanted_) {
            names.insert(entry.first);
            if (!inLowerCase.insert(lowerCase(entry.first)).second)
                fail("two mods add {}, in different letter case. Switch one of them off", entry.first);
        }
        for (const auto& [name, file] : ledger_.files) {
            if (file.isAdded) names.insert(name);
        }
        for (const std::string& name : names) wanted_.contains(name) ? add(name, wanted_.at(name)) : remove(name);
        return std::move(toBuild_);
    }

private:
    const HistoryView& history() const { return *workspace_.history(); }

    /// Gives what the file holds now, which is about to be replaced or removed.
    Digest takeOver(const std::string& name) {
        if (!history().inScope(name))
            fail("this would also change {}, which is not open. Open {} instead", history().shownName(name),
                 pathText(history().store().home()));
        Digest present = digestOfFile(history().pathOf(name));
        const auto tracked = ledger_.files.find(name);
        if (!present.empty() && (tracked == ledger_.files.end() || !tracked->second.isAdded))
            fail("the game has a {} of its own, and a mod never replaces that", history().shownName(name));
        if (!present.empty() && (present != tracked->second.shipped || tracked->second.foreign)) {
            plan_.replacesForeign.insert(name);
            plan_.objections.push_back(fmt::format(
                "another program has changed {} since a mod added it. Going ahead keeps that version in the history",
                history().shownName(name)));
        }
        std::erase_if(ledger_.scripts, [&](const auto& entry) { return entry.first.file == name; });
        dropChangesIn(name, ledger_.stack.layers[ledger_.stack.positionOf(LayerKind::OtherProgram)].changes);
        return present;
    }

    static void dropChangesIn(const std::string& name, ChangeSet& changes) {
        changes.renameFiles([&](const std::string& file) { return file == name ? std::nullopt : std::optional(file); });
    }

    void remove(const std::string& name) {
        TrackedFile& tracked = ledger_.files.at(name);
        if (!tracked.shipped.empty()) {
            const Digest present = takeOver(name);
            if (!present.empty()) plan_.files.push_back({name, sourceOf(name), present});
            tracked = tracked.withoutLayers();
        }
        const auto addsIt = [&](const Layer& mod) {
            return mod.changes.records.contains({name, RecordKey::kWholeFile});
        };
        // While its mod is only switched off, the user's edits wait for it.
        if (std::ranges::any_of(ledger_.stack.mods(), addsIt) || !ledger_.stack.own().files().contains(name)) return;
        dropChangesIn(name, ledger_.stack.own());
        plan_.notes.push_back(fmt::format("your edits in {} go with that file", history().shownName(name)));
    }

    void add(const std::string& name, const Blob& content) {
        const auto tracked = ledger_.files.find(name);
        const Digest earlier = tracked == ledger_.files.end() ? Digest() : tracked->second.original;
        // One that was shipped and has gone is brought back only if it would be open.
        const bool staysAway = !earlier.empty() && !tracked->second.shipped.empty() && !history().inScope(name);
        if (earlier == content.digest && (pathExists(history().pathOf(name)) || staysAway)) return;
        toBuild_[name].present = takeOver(name);
        ledger_.files[name] = TrackedFile::added(content.digest);
        if (!isContainerName(name)) return;
        const GameFile& file = toBuild_[name].container.emplace(load(name, content));
        ChangeSet lost;
        if (earlier != content.digest) lost = takeOutEditsThatDoNotFit(file, earlier);
        lost.removeKeysOf(shareEditsWith(file));
        std::set<std::string> names;
        lost.forEachMap([&](const auto& changes) {
            for (const auto& entry : changes) names.insert(entry.second.name);
        });
        if (!names.empty())
            plan_.objections.push_back(fmt::format("the mod brings another {}. Going ahead loses your edits there: {}",
                                                   file.name, listSome({names.begin(), names.end()})));
    }

    SourceFile sourceOf(const std::string& name) const { return {history().shownName(name), history().pathOf(name)}; }

    GameFile load(const std::string& name, const Blob& content) const {
        GameFile file = containerInMemory(sourceOf(name), std::make_shared<const Bytes>(history().readBlob(content)),
                                          workspace_.game().catalog());
        file.historyName = name;
        file.addedAs = content.digest;
        return file;
    }

    /// A place only means something in the very script that it was taken from.
    ChangeSet takeOutEditsThatDoNotFit(const GameFile& file, const Digest& earlierContent) {
        ChangeSet& own = ledger_.stack.own();
        ChangeSet unfit = own;
        unfit.renameFiles(
            [&](const std::string& name) { return name == file.historyName ? std::optional(name) : std::nullopt; });
        if (unfit.empty()) return unfit;
        for (const Script& script :
             earlierContent.empty() ? std::vector<Script>() : load(file.historyName, {earlierContent}).scripts) {
            const auto same = std::ranges::find(file.scripts, script.key, &Script::key);
            if (same != file.scripts.end() && same->digest == script.digest)
                unfit.removeKeysOf(changesMovedTo(file.historyName, own, {file.historyName, script.key}));
        }
        // A string is known by its hash, and an asset by the digest of its original.
        unfit.removeKeysOf(changesMovedTo(file.historyName, own, {file.historyName, kTextKey}));
        const MemorySource bytes(*file.content);
        const AssetReader assets(bytes);
        std::erase_if(unfit.records, [&](const auto& entry) {
            const auto& [key, change] = entry;
            return assets.locate(change.id, key.index) == key.index &&
                   digestOf(assets.read(key.index)) == change.original;
        });
        own.removeKeysOf(unfit);
        return unfit;
    }

    /// Where the user has changed all other copies of something alike, the new one follows. Returns those changes.
    ChangeSet shareEditsWith(const GameFile& file) {
        ChangeSet& own = ledger_.stack.own();
        const GamePointer game = originalGame(workspace_.gamePointer());
        ChangeSet shared;
        for (const Script& script : file.scripts) {
            std::vector<ChangeSet> ofCopies;
            for (const GameFile& other : game->files()) {
                const Script* copy =
                    other.scripts.empty() ? nullptr : game->findCopy(other.historyName, script.key).script;
                if (copy && copy->digest == script.digest && other.historyName != file.historyName)
                    ofCopies.push_back(changesMovedTo(file.historyName, own, {other.historyName, script.key}));
            }
            if (ofCopies.empty()) continue;
            ChangeSet common = ofCopies[0];
            for (const ChangeSet& ofCopy : ofCopies) common.removeKeysOf(common.without(ofCopy));
            shared.add(common);
        }
        const MemorySource bytes(*file.content);
        const AssetReader assets(bytes);
        for (const AssetCopy& asset :
             own.records.empty() ? std::vector<AssetCopy>() : assetsIn(file, assets.header())) {
            std::vector<const RecordChange*> ofCopies;
            for (const AssetCopy& copy : game->assets().copiesOf(asset.id)) {
                const auto change = own.records.find({copy.file->historyName, copy.index});
                if (copy.file->historyName != file.historyName)
                    ofCopies.push_back(change == own.records.end() ? nullptr : &change->second);
            }
            const auto isLikeFirst = [&](const RecordChange* change) { return change && *change == *ofCopies[0]; };
            if (!ofCopies.empty() && std::ranges::all_of(ofCopies, isLikeFirst) &&
                ofCopies[0]->original == digestOf(assets.read(asset.index)))
                shared.records[{file.historyName, asset.index}] = *ofCopies[0];
        }
        own.add(shared);
        return shared;
    }

    const Workspace& workspace_;
    Plan& plan_;
    Ledger& ledger_;
    std::map<std::string, Blob> wanted_;
    std::map<std::string, NewFile> toBuild_;
};

}  // namespace

std::map<std::string, NewFile> planAddedFiles(const Workspace& workspace, Plan& plan) {
    return AddedFilePlanner(workspace, plan).run();
}

}  // namespace lupatch
