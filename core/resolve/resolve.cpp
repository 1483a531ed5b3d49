#include "resolve/resolve.h"

#include "change/change_json.h"
#include "change/record_claims.h"
#include "mods/mod_file.h"
#include "mods/options.h"
#include "resolve/added_values.h"
#include "resolve/resolve_art.h"
#include "resolve/resolve_code.h"
#include "resolve/resolve_values.h"
#include "tables/names.h"

namespace lupatch {
namespace {

// A settled conflict is the user's choice and no result, so it outlives the change that it is noted on. While there is
// no such change, the layer keeps it under a subject: words that stay the same when the game moves or a mod is updated.

std::string subjectOfChoice(const ScriptKey& key, const CodeChange& /*change*/) {
    return key.file.substr(key.file.rfind('/') + 1) + " " + key.script;
}

/// This one also holds in another edition of the game.
template <class Change>
std::string subjectByName(const ScriptKey& key, const Change& change) {
    return subjectOfChoice(key, CodeChange()) + " " + change.name;
}

std::string subjectOfChoice(const ValueKey& key, const ValueChange& change) {
    return key.place.isAdded() ? subjectByName(key, change)
                               : subjectOfChoice(key, CodeChange()) + " " + placeText(key.place);
}

std::string subjectOfChoice(const RecordKey& key, const RecordChange& change) {
    return key.file.substr(key.file.rfind('/') + 1) + " " + change.name;
}

std::string subjectByName(const RecordKey& key, const RecordChange& change) {
    return subjectOfChoice(key, change);
}

bool isAddedFile(const RecordKey& key) {
    return key.isWholeFile();
}

bool isAddedFile(const ScriptKey& /*key*/) {
    return false;
}

class ModResolver {
public:
    ModResolver(Originals& originals, ModsBelow& below, Layer& layer)
        : originals_(originals), below_(below), layer_(layer), choices_(layer.info.idleChoices) {}

    Remarks run() {
        Mod mod;
        ChangeSet ofCode;
        ValueLines lines;
        std::map<RecordKey, RecordChange> art;
        try {
            mod = parseMod(originals_.computer().readBlob(layer_.info.operations), layer_.info.name);
            mod = withOptions(std::move(mod), layer_.info.options, originals_.edition());
            ofCode = resolveCode(originals_, mod, remarks_);
            lines = resolveRows(originals_, below_, mod, ofCode, remarks_);
            art = resolveArt(originals_, mod, layer_.changes.records, remarks_);
        } catch (const Error& error) {
            return {.errors = {error.what()}};
        }
        const std::map<ValueKey, ValueChange> before = layer_.changes.values;
        layer_.changes.forEachMap([&](auto& changes) { dropResolved(changes); });

        take(art, layer_.changes.records);
        take(ofCode.code, layer_.changes.code);
        ResolvedValues values = resolveValues(originals_, below_, mod, lines, layer_, remarks_);
        if (!ofCode.values.empty()) {
            const GamePointer game = originals_.withCode({&layer_});
            ValuesByKey cells(*game);
            for (auto& [key, change] : ofCode.values) change.name = cells.nameOf(key, change);
        }
        values.changes.merge(ofCode.values);
        take(values.changes, layer_.changes.values);

        std::erase_if(choices_, [&](const auto& choice) { return choicesInUse_.contains(choice.first); });
        layer_.info.idleChoices = std::move(choices_);
        layer_.info.resolvedOver = values.dependsOnModsBelow ? below_.digest() : LayerInfo::kOverOriginals;
        if (keepsUnreadFiles_) layer_.info.resolvedOver.clear();
        if (!remarks_.errors.empty() || !remarks_.mismatches.empty()) noteForgottenNames(before);
        return std::move(remarks_);
    }

private:
    /// What a file that cannot be read should have is not known, so it keeps what it had.
    template <class Changes>
    void dropResolved(Changes& changes) {
        std::erase_if(changes, [&](const auto& entry) {
            const auto& [key, change] = entry;
            if (!change.isResolved) return false;
            if (isAddedFile(key) ? !originals_.isOpen(key.file) : !originals_.canRead(key.file)) {
                keepsUnreadFiles_ = true;
                return false;
            }
            if (!change.yieldsTo.empty()) choices_[subjectOfChoice(key, change)] = change.yieldsTo;
            return true;
        });
    }

    template <class Changes>
    void take(Changes& resolved, Changes& changes) {
        for (auto& [key, change] : resolved) {
            if (!mayChange(key.file)) continue;
            change.isResolved = true;
            auto choice = choices_.find(subjectOfChoice(key, change));
            if (choice == choices_.end()) choice = choices_.find(subjectByName(key, change));
            if (choice != choices_.end()) {
                change.yieldsTo = choice->second;
                choicesInUse_.insert(choice->first);
            }
            changes.try_emplace(key, std::move(change));
        }
    }

    bool mayChange(const std::string& file) {
        const std::string& part = layer_.info.appliedTo;
        if (layer_.info.restored.contains(file)) return false;
        if (!part.ends_with('/')) return part.empty() || file == part;
        // If no file is in that folder, it has been renamed.
        const auto isInPart = [&](const GameFile& one) { return one.historyName.starts_with(part); };
        return file.starts_with(part) || std::ranges::none_of(originals_.game().files(), isInPart);
    }

    /// The originals never lose a value, so a name that has gone was one of a catalog that is not loaded now.
    void noteForgottenNames(const std::map<ValueKey, ValueChange>& before) {
        std::set<std::string> names;
        for (const auto& [key, change] : before) {
            if (!key.place.isAdded() && change.presence != Presence::Added && !layer_.changes.values.contains(key))
                names.insert(change.name);
        }
        for (const std::string& name : names) {
            if (!findCell(originals_.game(), name)) remarks_.forgotten.push_back(name);
        }
    }

    Originals& originals_;
    ModsBelow& below_;
    Layer& layer_;
    std::map<std::string, YieldsTo> choices_;
    std::set<std::string> choicesInUse_;
    bool keepsUnreadFiles_ = false;
    Remarks remarks_;
};

bool needsResolving(const Layer& mod, ModsBelow& below, const Originals& originals) {
    const LayerInfo& info = mod.info;
    if (!info.dependsOnModsBelow()) return false;
    const bool isKnown = !info.resolvedOver.empty();
    if (isKnown && (!info.enabled || info.resolvedOver == below.digest())) return false;
    // A part of a game may not show what the mod's names mean.
    for (const auto& [key, change] : mod.changes.values) {
        if (!change.isResolved || originals.isOpen(key.file)) continue;
        if (!isKnown) return false;
        fail("this could also change {}, through the mod {}. Open the whole game instead", key.file, info.name);
    }
    return true;
}

void resolveMods(Stack& stack, Originals& originals, std::map<std::string, Remarks>& remarks) {
    ModsBelow below(originals);
    for (Layer& mod : stack.mods()) {
        if (needsResolving(mod, below, originals)) remarks[mod.info.id()] = ModResolver(originals, below, mod).run();
        if (mod.info.enabled) below.add(mod);
    }
}

}  // namespace

std::map<std::string, Remarks> resolve(Stack& stack, Originals& originals) {
    std::map<std::string, Remarks> remarks;
    resolveMods(stack, originals, remarks);
    // A container that comes or goes may hold a copy of what any mod changes, wherever that mod is in the list.
    if (originals.setAddedFiles(addedFilesOf(stack))) {
        for (Layer& mod : stack.mods()) mod.info.resolvedOver.clear();
        resolveMods(stack, originals, remarks);
    }
    followAddedValues(stack, originals);
    return remarks;
}

std::map<std::string, YieldsTo> choicesOf(const Layer& layer) {
    std::map<std::string, YieldsTo> choices = layer.info.idleChoices;
    const auto addChoicesIn = [&](const auto& changes) {
        for (const auto& [key, change] : changes) {
            if (!change.yieldsTo.empty()) choices[subjectByName(key, change)] = change.yieldsTo;
        }
    };
    addChoicesIn(layer.changes.values);
    addChoicesIn(layer.changes.code);
    addChoicesIn(layer.changes.records);
    return choices;
}

void setChoices(Layer& layer, std::map<std::string, YieldsTo> choices) {
    if (!choices.empty()) layer.info.resolvedOver.clear();
    layer.info.idleChoices = std::move(choices);
    layer.changes.forEachMap([](auto& changes) {
        for (auto& entry : changes) entry.second.yieldsTo.clear();
    });
}

void forgetResolved(Layer& layer, const std::set<std::string>& files) {
    if (!layer.info.hasOperations()) return;
    const auto forget = [&](const auto& entry) {
        const auto& [key, change] = entry;
        if (!change.isResolved || !files.contains(key.file)) return false;
        if (!change.yieldsTo.empty()) layer.info.idleChoices[subjectByName(key, change)] = change.yieldsTo;
        return true;
    };
    layer.changes.forEachMap([&](auto& changes) { std::erase_if(changes, forget); });
    layer.info.resolvedOver.clear();
}

}  // namespace lupatch
