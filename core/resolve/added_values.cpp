#include "resolve/added_values.h"

#include "change/edits.h"
#include "game/load.h"
#include "mods/anchors.h"
#include "tables/names.h"

namespace lupatch {
namespace {

/// The code of the enabled mods.
class ModsCode {
public:
    ModsCode(const Stack& stack, Originals& originals) : originals_(originals), mods_(stack.enabledMods()) {
        for (const Layer* mod : mods_) {
            for (const auto& [key, change] : mod->changes.code) codeOf_[key].push_back(&change);
        }
    }

    bool wrote(const ValueKey& key) const {
        const auto code = codeOf_.find(key);
        return code != codeOf_.end() && key.place.isAdded() &&
               std::ranges::count(code->second, key.place.author, &CodeChange::author) != 0;
    }
    /// False also for a value in code that is left out, or that an earlier mod has too.
    bool holds(const ValueKey& key) {
        if (!wrote(key)) return false;
        if (!values_) values_.emplace(game());
        return values_->findCopy(key).has_value();
    }
    bool changes(const ScriptKey& script) const { return codeOf_.contains(script); }

    const Game& game() {
        if (!game_) game_ = originals_.withCode(mods_);
        return *game_;
    }

private:
    Originals& originals_;
    std::vector<const Layer*> mods_;
    std::map<ScriptKey, std::vector<const CodeChange*>> codeOf_;
    GamePointer game_;
    std::optional<ValuesByKey> values_;
};

/// The keys of a layer's values that `isWanted` accepts, by their scripts.
template <class IsWanted>
std::map<ScriptKey, std::vector<ValueKey>> valuesByScript(const ChangeSet& changes, const IsWanted& isWanted) {
    std::map<ScriptKey, std::vector<ValueKey>> byScript;
    for (const auto& [key, change] : changes.values) {
        if (isWanted(key, change)) byScript[key].push_back(key);
    }
    return byScript;
}

void noteKeys(const Game& game, const std::vector<ValueKey>& keys, ChangeSet& changes) {
    ValuesByKey values(game);
    std::vector<uint32_t> positions;
    std::vector<AddedValueKey*> toAnchor;
    for (const ValueKey& key : keys) {
        const std::optional<Copy> copy = values.findCopy(key);
        if (!copy) continue;
        ValueChange& change = changes.values.at(key);
        const Cell cell = game.tables().cellOf(*copy);
        change.name = cell.name();
        if (cell.row->hasKey || copy->script->language == Language::JsonRules) {
            change.addedKey.cell = cell.name();
        } else {
            positions.push_back(copy->use->literal);
            toAnchor.push_back(&change.addedKey);
        }
    }
    if (positions.empty()) return;
    const auto [file, script] = game.findCopy(keys[0].file, keys[0].script);
    const std::vector<std::string> anchors = anchorsOfValues(readPayload(game, *file, *script), positions);
    for (size_t i = 0; i < anchors.size(); ++i) toAnchor[i]->anchor = anchors[i];
}

std::optional<Copy> copyOfCellIn(const Game& game, const std::string& name, const GameFile* file) {
    const std::optional<Cell> cell = findCell(game, name);
    if (!cell || !cell->hasOwnValue()) return std::nullopt;
    const auto copy = std::ranges::find(cell->copies(), file, &Copy::file);
    return copy == cell->copies().end() || copy->use->isComputed() ? std::nullopt : std::optional(*copy);
}

/// `accepts` says which values of the game the edits may go to.
void follow(const Game& game, const std::vector<ValueKey>& keys, ChangeSet& changes,
            const std::function<bool(const ValueKey&)>& accepts) {
    const ScriptCopy script = game.findCopy(keys[0].file, keys[0].script);
    if (!script.script) return;
    std::vector<std::string> anchors;
    for (const ValueKey& key : keys) {
        if (const std::string& anchor = changes.values.at(key).addedKey.anchor; !anchor.empty())
            anchors.push_back(anchor);
    }
    const std::map<std::string, uint32_t> anchored =
        findAnchoredValues(readPayload(game, *script.file, *script.script), anchors);
    ValuesByKey values(game);
    for (const ValueKey& key : keys) {
        ValueChange change = changes.values.at(key);
        const auto position = anchored.find(change.addedKey.anchor);
        const std::optional<Copy> copy =
            position == anchored.end() ? copyOfCellIn(game, change.addedKey.cell, script.file)
                                       : values.findCopy({keyOf(script), script.script->places.of(position->second)});
        if (!copy || !accepts(keyOf(*copy)) || copy->use->type != change.value.type()) continue;
        if (change.value.isNumber())
            change.value = change.value.number().as(copy->use->value.kind()).value_or(change.value.number());
        if (!copy->place().isAdded()) change.addedKey = {};
        changes.values.erase(key);
        changes.values.try_emplace(keyOf(*copy), std::move(change));
    }
}

}  // namespace

void noteKeysOfAddedValues(Stack& stack, Originals& originals) {
    ModsCode code(stack, originals);
    const auto lacksKey = [&](const ValueKey& key, const ValueChange& change) {
        return change.addedKey.empty() && code.wrote(key);
    };
    for (Layer& layer : std::span(stack.layers).subspan(stack.modCount())) {
        for (const auto& [script, keys] : valuesByScript(layer.changes, lacksKey))
            noteKeys(code.game(), keys, layer.changes);
    }
}

void followAddedValues(Stack& stack, Originals& originals) {
    ModsCode code(stack, originals);
    const auto hasLostItsPlace = [&](const ValueKey& key, const ValueChange& change) {
        return !change.addedKey.empty() && code.changes(key) && !code.holds(key);
    };
    for (Layer& layer : std::span(stack.layers).subspan(stack.modCount())) {
        for (const auto& [script, keys] : valuesByScript(layer.changes, hasLostItsPlace))
            follow(code.game(), keys, layer.changes, [&](const ValueKey& key) { return code.wrote(key); });
    }
}

void moveValuesToEdition(const Game& earlier, const Game& present, const std::set<std::string>& files,
                         ChangeSet& changes) {
    // A string's place is its hash, in every edition.
    const auto mayHaveMoved = [&](const ValueKey& key, const ValueChange& change) {
        return files.contains(key.file) && (key.place.author == Place::kOriginal || !change.addedKey.empty());
    };
    for (auto& [script, keys] : valuesByScript(changes, mayHaveMoved)) {
        const Script* before = earlier.findCopy(script.file, script.script).script;
        const Script* now = present.findCopy(script.file, script.script).script;
        if (before && now && before->digest == now->digest) continue;
        if (before) noteKeys(earlier, keys, changes);
        const uint64_t nowhere = shortHashOf(asBytes(before ? before->digest : "")) | (Place::kGameText + 1);
        for (ValueKey& key : keys) {
            if (key.place.isAdded()) continue;
            auto entry = changes.values.extract(key);
            entry.key().place.author = key.place.author = nowhere;
            changes.values.insert(std::move(entry));
        }
        follow(present, keys, changes, [](const ValueKey& /*key*/) { return true; });
    }
}

}  // namespace lupatch
