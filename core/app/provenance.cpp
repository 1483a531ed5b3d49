#include "app/provenance.h"

#include "resolve/originals.h"

namespace lupatch {
namespace {

bool isWrittenByMod(const Stack& stack, const ValueKey& key) {
    return key.place.isAdded() && std::ranges::any_of(stack.mods(), [&](const Layer& mod) {
               const auto code = mod.changes.code.find(key);
               return mod.info.enabled && code != mod.changes.code.end() && code->second.author() == key.place.author;
           });
}

std::optional<Datum> valueOfCellIn(const Game& game, const Cell& cell, const Copy& copy) {
    const std::optional<Cell> same = cell.row->hasKey ? findCell(game, cell.name()) : std::nullopt;
    if (!same || !same->hasOwnValue()) return std::nullopt;
    for (const Copy& one : same->copies()) {
        if (one.file->name == copy.file->name && !one.use->isComputed() && one.use->type == copy.use->type)
            return one.use->datum();
    }
    return std::nullopt;
}

/// Code that writes another word into a row makes that word a new value. The cell is still the one that the game, or
/// else a mod, wrote first.
std::optional<ValueChange> originalOfAdded(const Stack& stack, Originals& originals, const Cell& cell,
                                           const Copy& copy) {
    if (const std::optional<Datum> games = valueOfCellIn(originals.game(), cell, copy))
        return ValueChange{.value = *games};
    const GamePointer withMods = originals.withCode(stack.enabledMods());
    if (const std::optional<Datum> written = ValuesByKey(*withMods).find(keyOf(copy)))
        return ValueChange{.value = *written, .formula = std::string(kOriginalFormula)};
    if (const std::optional<Datum> mods = valueOfCellIn(*withMods, cell, copy)) return ValueChange{.value = *mods};
    return std::nullopt;
}

}  // namespace

Provenance provenanceOf(const WorkspacePointer& workspace, const GamePointer& game) {
    const auto originals = std::make_shared<Originals>(workspace->gamePointer(), workspace->computer());
    return {[workspace, game, originals](const Copy& copy) {
                return originalOfAdded(workspace->ledger().stack, *originals, game->tables().cellOf(copy), copy);
            },
            [workspace](const ValueKey& key, const ValueChange& change) {
                return takesOver(workspace->layersToShip(), key, change);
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
