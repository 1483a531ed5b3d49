#include "app/provenance.h"

#include "app/ship.h"
#include "game/derived_games.h"

namespace lupatch {
namespace {

bool isWrittenByMod(const Stack& stack, const ValueKey& key) {
    return key.place.isAdded() && std::ranges::any_of(stack.mods(), [&](const Layer& mod) {
               const auto code = mod.changes.code.find(key);
               return mod.info.enabled && code != mod.changes.code.end() && code->second.author() == key.place.author;
           });
}

class OriginalsOfAddedValues {
public:
    OriginalsOfAddedValues(WorkspacePointer workspace, GamePointer game)
        : workspace_(std::move(workspace)), game_(std::move(game)) {}

    std::optional<ValueChange> find(const Copy& copy) {
        if (const std::optional<Datum> value = valueOfSameCell(copy)) return ValueChange{.value = *value};
        const ValueKey key = keyOf(copy);
        if (!isWrittenByMod(workspace_->ledger().stack, key)) return std::nullopt;
        const std::map<Place, Datum>& written = valuesWrittenIn(key);
        const auto value = written.find(key.place);
        if (value == written.end()) return std::nullopt;
        return ValueChange{.value = value->second, .formula = std::string(kOriginalFormula)};
    }

private:
    /// Code that writes another word into a row makes that word a new value, but the cell is still the game's own.
    std::optional<Datum> valueOfSameCell(const Copy& copy) {
        const Cell cell = game_->tables().cellOf(copy);
        if (!cell.row->hasKey) return std::nullopt;
        if (!original_) original_ = originalGame(workspace_->gamePointer());
        const std::optional<Cell> first = findCell(*original_, cell.name());
        if (!first || !first->hasOwnValue()) return std::nullopt;
        for (const Copy& one : first->copies()) {
            if (one.file->name == copy.file->name && !one.use->isComputed() && one.use->type == copy.use->type)
                return one.use->datum();
        }
        return std::nullopt;
    }

    const std::map<Place, Datum>& valuesWrittenIn(const ScriptKey& script) {
        const auto entry = written_.try_emplace(script);
        if (!entry.second) return entry.first->second;
        forEachOriginal(*workspace_, {script}, [&](const ScriptKey& key, const Payload& original) {
            const ComputedScript coded =
                workspace_->computer().applyCode(original, claimsOn(workspace_->ledger().stack, key).code);
            for (size_t i = 0; i < coded.places.size(); ++i)
                entry.first->second.emplace(coded.places[i], coded.written[i]);
        });
        return entry.first->second;
    }

    WorkspacePointer workspace_;
    GamePointer game_;
    GamePointer original_;
    std::map<ScriptKey, std::map<Place, Datum>> written_;
};

}  // namespace

Provenance provenanceOf(const WorkspacePointer& workspace, const GamePointer& game) {
    const auto originals = std::make_shared<OriginalsOfAddedValues>(workspace, game);
    return {[originals](const Copy& copy) { return originals->find(copy); },
            [workspace](const ValueKey& key, const ValueChange& change) {
                return takesOver(workspace->ledger().stack, key, change);
            }};
}

bool takesOver(const Stack& stack, const ValueKey& key, const ValueChange& change) {
    // The next version of a mod may write another number. `original` follows that, and a number does not.
    const bool isModsConstant = isWrittenByMod(stack, key);
    if (const auto own = stack.own().values.find(key); own != stack.own().values.end())
        return !own->second.yieldsTo.empty() || (isModsConstant && own->second.formula != change.formula);
    if (isModsConstant && change.formula != kOriginalFormula) return true;
    return std::ranges::any_of(
        stack.layers, [&](const Layer& layer) { return layer.info.enabled && layer.changes.values.contains(key); });
}

}  // namespace lupatch
