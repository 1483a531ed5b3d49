#include "app/draft.h"

#include "app/provenance.h"
#include "app/ship.h"
#include "base/text.h"
#include "change/take_script.h"
#include "files/asset.h"
#include "game/derived_games.h"

namespace lupatch {
namespace {

Digest originalDigestOf(const ScriptCopy& copy) {
    const Script* original = copy.file->originalOf(*copy.script);
    return original ? original->digest : Digest();
}

class DraftReader {
public:
    DraftReader(const Workspace& workspace, const Draft& draft)
        : workspace_(workspace), game_(workspace.game()), draft_(draft) {
        for (const GameFile& file : game_.files()) historyNameOf_[file.name] = file.historyName;
    }

    Pending read(std::vector<std::string>& notes) {
        for (const auto& [key, change] : draft_.changes.code) readCode(key, change);
        for (const auto& [key, change] : draft_.changes.values) readValue(key, change);
        for (const auto& [key, change] : draft_.changes.records) readRecord(key, change);
        for (const Draft::NamedValue& value : draft_.namedValues)
            readByName(value.name, value.file, value.base, value.value);
        for (const Draft::WholeScript& script : draft_.wholeScripts) readWholeScript(script);
        if (!gone_.empty())
            notes.push_back("These edits were dropped, since their values are gone: " +
                            listSome({gone_.begin(), gone_.end()}, 20));
        if (!changedOnDisk_.empty()) {
            notes.push_back("These have changed on disk, and your edits would replace that: " +
                            listSome({changedOnDisk_.begin(), changedOnDisk_.end()}));
        }
        if (!waiting_.empty())
            notes.push_back(counted(waiting_.values.size(), "pending edit waits", "pending edits wait") +
                            " for a mod that is switched off, and will be back with it.");
        return {std::move(pending_), choicesStillToMake(workspace_, draft_.mods), std::move(waiting_)};
    }

private:
    ScriptCopy copyOf(const ScriptKey& key) const {
        const auto name = historyNameOf_.find(key.file);
        return name == historyNameOf_.end() ? ScriptCopy() : game_.findCopy(name->second, key.script);
    }

    void readCode(const ScriptKey& key, const CodeChange& change) {
        const ScriptCopy copy = copyOf(key);
        if (!copy.script) {
            gone_.insert(fmt::format("the script {} in {}", change.name, key.file));
            return;
        }
        // Code that has been shipped must not be added a second time.
        const auto& ownCode = workspace_.ledger().stack.own().code;
        const auto shipped = ownCode.find(keyOf(copy));
        const auto drafted = draft_.replaced.code.find(key);
        const bool ownCodeChanged = (shipped == ownCode.end() ? "" : shipped->second.id()) !=
                                    (drafted == draft_.replaced.code.end() ? "" : drafted->second.takenFrom);
        if (ownCodeChanged && (shipped == ownCode.end() || shipped->second.takenFrom == change.id())) {
            shippedAuthors_.insert(change.author());
            return;
        }
        pending_.code[keyOf(copy)] = change;
    }

    void readRecord(const RecordKey& key, const RecordChange& change) {
        const auto name = historyNameOf_.find(key.file);
        if (!original_) original_ = originalGame(workspace_.gamePointer());
        const GameFile* file = name == historyNameOf_.end() ? nullptr : original_->findFile(name->second);
        const auto digestIn = [&](const GameFile& version) {
            const std::optional<Bytes> record = AssetReader(*version.openBytes()).read(change.id, key.index);
            return record ? digestOf(*record) : Digest();
        };
        if (!file || !file->isReadable() || digestIn(*file) != change.original) {
            gone_.insert(fmt::format("{} in {}", change.name, key.file));
        } else if (digestIn(*game_.findFile(name->second)) != change.bytes.digest) {
            pending_.records[{name->second, key.index}] = change;
        }
    }

    /// True for an edit that was shipped together with the switching off of the mod whose value it is.
    bool waitsInTheOwnLayer(const ValueKey& key, const ValueChange& change) {
        const ScriptCopy copy = copyOf(key);
        if (!copy.script) return false;
        const ValueKey here{keyOf(copy), key.place};
        const auto& own = workspace_.ledger().stack.own().values;
        return own.contains(here) && own.at(here).value == change.value && !present_.findCopy(here);
    }

    bool waitsForItsMod(const ValueChange& change) const {
        const Stack& stack = workspace_.ledger().stack;
        return !change.addedKey.cell.empty() && stack.enabledMods().size() != stack.modCount() &&
               !findCell(game_, change.addedKey.cell);
    }

    void readValue(const ValueKey& key, const ValueChange& change) {
        if (shippedAuthors_.contains(key.place.author)) return;
        if (waitsInTheOwnLayer(key, change)) return;
        if (waitsForItsMod(change)) {
            waiting_.values[key] = change;
            return;
        }
        const ScriptCopy copy = copyOf(key);
        const auto replaced = draft_.replaced.values.find(key);
        const std::optional<Datum> base =
            replaced == draft_.replaced.values.end() ? std::nullopt : std::optional(replaced->second.value);
        const auto original = draft_.originals.find(key);
        if (!copy.script || original == draft_.originals.end() || original->second != originalDigestOf(copy))
            return readByName(change.name, key.file, base, change.value);
        const ValueKey here{keyOf(copy), key.place};
        const std::optional<Copy> now = present_.findCopy(here);
        // A mod's next version has its rows in other places.
        if (!now && !change.addedKey.cell.empty())
            return readByName(change.addedKey.cell, key.file, base, change.value);
        if (isInTheGame(here, now, change)) return;
        ValueChange& pending = pending_.values[here] = change;
        pending.addedKey = {};
        if (now && change.presence == Presence::Added) pending.presence = Presence::Unchanged;
        if (base && now && now->use->datum() != base && now->use->datum() != change.value)
            changedOnDisk_.insert(game_.tables().cellOf(*now).name());
    }

    /// True for an edit that has been shipped.
    bool isInTheGame(const ValueKey& key, const std::optional<Copy>& now, const ValueChange& change) const {
        if (change.presence == Presence::Removed) return !now;
        return now && now->use->datum() == change.value && !takesOver(workspace_.ledger().stack, key, change);
    }

    void readByName(const std::string& name, const std::string& file, const std::optional<Datum>& base,
                    const Datum& wanted) {
        const std::optional<Cell> cell = findCell(game_, name);
        const std::span<const Copy> copies =
            cell && cell->hasOwnValue() ? std::span(cell->copies()) : std::span<const Copy>();
        bool found = false;
        for (const Copy& copy : copies) {
            if (copy.file->name != file || copy.use->isComputed() || copy.use->type != wanted.type()) continue;
            if (copy.use->datum() != base && copy.use->datum() != wanted) changedOnDisk_.insert(cell->name());
            const ValueChange change{cell->name(), wanted};
            if (!isInTheGame(keyOf(copy), copy, change)) pending_.values[keyOf(copy)] = change;
            found = true;
        }
        if (!found) gone_.insert(fmt::format("{}={} in {}", name, wanted.text(), file));
    }

    void readWholeScript(const Draft::WholeScript& wanted) {
        const auto file = std::ranges::find(game_.files(), wanted.file, &GameFile::name);
        const Script* meant = nullptr;
        for (const Script& script :
             file != game_.files().end() ? std::span(file->scripts) : std::span<const Script>()) {
            const bool isOnlyNamesake = std::ranges::count(file->scripts, wanted.name, &Script::name) == 1;
            if (!meant && script.name == wanted.name && (script.digest == wanted.base || isOnlyNamesake))
                meant = &script;
        }
        if (!meant) gone_.insert(fmt::format("the script {} in {}", wanted.name, wanted.file));
        if (!meant || meant->digest == digestOf(wanted.payload)) return;
        if (meant->digest != wanted.base) changedOnDisk_.insert("the script " + wanted.name);
        Stack stack = stackWith(workspace_.ledger().stack, std::move(pending_));
        forEachOriginal(workspace_, {keyOf(ScriptCopy{&*file, meant})},
                        [&](const ScriptKey& key, const Payload& original) {
                            takeScript(stack, LayerKind::Pending, key, original, {withBytes(original, wanted.payload)},
                                       workspace_.computer(), game_.catalog());
                        });
        pending_ = std::move(stack.layers.back().changes);
    }

    const Workspace& workspace_;
    const Game& game_;
    const Draft& draft_;
    ValuesByKey present_{game_};
    std::map<std::string, std::string> historyNameOf_;
    ChangeSet pending_;
    ChangeSet waiting_;
    /// Only made for records.
    GamePointer original_;
    std::set<uint64_t> shippedAuthors_;
    std::set<std::string> gone_;
    std::set<std::string> changedOnDisk_;
};

}  // namespace

Draft draftOf(const Workspace& workspace, const Pending& all) {
    const Game& game = workspace.game();
    const ChangeSet& pending = all.changes;
    Draft draft{.changes = pending, .mods = all.mods};
    ValuesByKey present(game);
    for (const auto& [key, change] : pending.values) {
        if (const std::optional<Copy> now = present.findCopy(key)) {
            draft.replaced.values[key] = {.value = now->use->datum()};
            if (key.place.isAdded() && game.tables().cellOf(*now).row->hasKey)
                draft.changes.values.at(key).addedKey.cell = game.tables().cellOf(*now).name();
        }
        if (const ScriptCopy copy = game.findCopy(key.file, key.script); copy.script)
            draft.originals[{copy.file->name, key.script}] = originalDigestOf(copy);
    }
    const auto& ownCode = workspace.ledger().stack.own().code;
    for (const auto& [key, change] : pending.code) {
        if (const auto shipped = ownCode.find(key); shipped != ownCode.end())
            draft.replaced.code[key].takenFrom = shipped->second.id();
    }
    const RenameFile asOpened = [&](const std::string& name) {
        const GameFile* file = game.findFile(name);
        return file ? file->name : name;
    };
    draft.changes.renameFiles(asOpened);
    draft.replaced.renameFiles(asOpened);
    draft.changes.add(all.waiting);
    return draft;
}

Pending pendingFrom(const Workspace& workspace, const Draft& draft, std::vector<std::string>& notes) {
    return DraftReader(workspace, draft).read(notes);
}

}  // namespace lupatch
