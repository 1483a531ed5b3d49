#include "app/save_assets.h"

#include "app/mod_list.h"
#include "base/encoding.h"
#include "mods/edition.h"

namespace lupatch {
namespace {

bool coversAllCopiesOf(const ModAsset& asset, const ModAsset& old) {
    const auto isCovered = [&](const std::string& name) {
        return std::ranges::any_of(asset.only, [&](const std::string& file) { return namesSameFile(name, file); });
    };
    return asset.only.empty() || (!old.only.empty() && std::ranges::all_of(old.only, isCovered));
}

/// The history has the files that were applied. Any other may be the only copy of a painting.
void requireWasApplied(const ModAsset& asset, const Mod& applied) {
    if (std::ranges::count(applied.assets, asset.content, &ModAsset::content) != 0) return;
    fail(
        "{} in the folder has not been applied, and saving would replace it, so nothing was saved. Move it away, "
        "or undo your edit of {}",
        printable(asset.file), asset.id.name());
}

/// Whether the user has given the asset its original bytes, and no other mod wants it otherwise.
bool onlyUndoesTheMod(const Stack& stack, const Layer* applied, const ModAsset& asset) {
    return std::ranges::all_of(stack.own().records, [&](const auto& entry) {
        if (entry.second.name != asset.id.name()) return true;
        const auto claimsIt = [&](const Layer& mod) {
            return &mod != applied && mod.changes.records.contains(entry.first);
        };
        return entry.second.isOriginal() && std::ranges::none_of(stack.mods(), claimsIt);
    });
}

}  // namespace

void saveAssets(const Workspace& workspace, const Layer* applied, const std::vector<ModAsset>& assets,
                const std::vector<ModAsset>& counting, ModSourceEdit& source) {
    Mod folder = source.read();
    const Mod asApplied = applied ? fileOfInstalledMod(workspace, applied->info) : Mod();
    for (const ModAsset& asset : assets) {
        const auto isForIt = [&](const ModAsset& other) { return other.id.name() == asset.id.name(); };
        const ModAsset* replaced = nullptr;
        for (const ModAsset& old : counting) {
            if (!isForIt(old) || !coversAllCopiesOf(asset, old)) continue;
            if (old.content != asset.content) requireWasApplied(old, asApplied);
            if (old.only == asset.only) {
                replaced = &old;
            } else {
                source.removeAsset(old, folder);
            }
        }
        const bool isLast = std::ranges::count_if(folder.assets, isForIt) == (replaced ? 1 : 0);
        if (!isLast || !onlyUndoesTheMod(workspace.ledger().stack, applied, asset)) {
            source.setAsset(asset, replaced, folder);
        } else if (replaced) {
            source.removeAsset(*replaced, folder);
        }
    }
}

}  // namespace lupatch
