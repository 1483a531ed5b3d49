#include "app/make_mod.h"

#include "app/find_requirements.h"
#include "app/prove_mod.h"
#include "app/rows_as_words.h"
#include "base/text.h"
#include "change/edits.h"
#include "change/record_claims.h"
#include "mods/make_art.h"
#include "mods/make_mod.h"
#include "mods/mod_art.h"

namespace lupatch {

namespace {

OtherMods otherModsOf(const Workspace& workspace, Originals& originals) {
    const Stack& stack = workspace.ledger().stack;
    const auto claims = std::make_shared<const std::map<ScriptKey, ScriptClaims>>(claimsOf(stack));
    OtherMods others;
    others.hold = [claims](const ValueKey& key) {
        const ScriptClaims& onScript = claimsIn(*claims, key);
        if (const LayerInfo* holder = onScript.holderOf(key.place)) return holder->kind == LayerKind::Mod;
        // A mod's patch may put a statement with other numbers in the place of the game's. The user's never does.
        return std::ranges::any_of(onScript.code,
                                   [](const Claim<CodeChange>& claim) { return claim.layer->kind == LayerKind::Mod; });
    };
    others.code = [claims, &workspace](const ScriptKey& key, const Payload& script) -> PlacedScript {
        std::vector<Claim<CodeChange>> code = claimsIn(*claims, key).code;
        std::erase_if(code, [](const Claim<CodeChange>& claim) { return claim.layer->kind != LayerKind::Mod; });
        const ComputedScript computed = workspace.computer().applyCode(script, code);
        return {computed.payload, computed.places, computed.written};
    };
    others.game = [&stack, &originals] { return originals.withCode(stack.enabledMods()); };

    ValuesByKey first(originals.game());
    ValuesByKey present(workspace.game());
    for (const auto& [script, onScript] : *claims) {
        for (const auto& entry : onScript.values) {
            const ValueKey key{script, entry.first};
            const std::optional<Datum> value = others.hold(key) ? std::nullopt : present.find(key);
            const LayerInfo* writer = onScript.writerOf(key.place);
            if (value && writer && writer->kind == LayerKind::Mod)
                others.inTheirCode.push_back({key, *value, writer->name});
            if (value && !writer && first.find(key) == value) others.setBack.push_back(key);
        }
    }
    return others;
}

/// The new containers become part of the originals, so that what was changed in them is found like any other change.
void addContainers(const Workspace& workspace, const MakeOptions& options, Originals& originals, Mod& mod) {
    if (options.against) {
        addNewContainers(*options.against, workspace.game(), mod);
        std::map<std::string, Blob> files;
        const GameFile* neighbour = originals.typicalContainer();
        for (const ModFile& file : neighbour ? mod.files : std::vector<ModFile>())
            files[nameBeside(neighbour->historyName, file.bareName())] = file.content;
        originals.setAddedFiles(files);
    } else if (!options.onlyMine) {
        for (const auto& [name, content] : addedFilesOf(workspace.ledger().stack)) {
            if (workspace.history()->inScope(name))
                addArtFile("files/lu/" + name.substr(name.rfind('/') + 1), workspace.computer().readBlob(content), {},
                           mod);
        }
    }
    requireSoundArt(mod);
    originals.fixAddedFiles();
}

/// Those that the user has given their original bytes against a mod. Each travels as a difference that changes nothing.
std::vector<AssetDifference> assetsSetBack(const Stack& stack, const Game& original) {
    std::vector<AssetDifference> setBack;
    for (const auto& [key, claims] : recordClaimsOf(stack)) {
        const Claim<RecordChange>& winner = *winnerOf(claims);
        if (winner.layer->kind != LayerKind::Own || !winner.change->isOriginal() ||
            claims[0].layer->kind != LayerKind::Mod)
            continue;
        for (const AssetCopy& copy : original.assets().copiesOf(winner.change->id)) {
            if (copy.file->historyName == key.file && copy.index == key.index)
                setBack.push_back({copy, copy, winner.change->original});
        }
    }
    return setBack;
}

void addAssets(const Workspace& workspace, bool onlyMine, const Game& original, Comparison& comparison, Mod& mod) {
    const RecordWinners winners = recordWinnersOf(workspace.ledger().stack);
    std::erase_if(comparison.assets, [&](const AssetDifference& difference) {
        const auto winner = winners.find({difference.after.file->historyName, difference.before.index});
        return onlyMine && winner != winners.end() && winner->second.layer->kind == LayerKind::Mod;
    });
    if (onlyMine)
        std::ranges::copy(assetsSetBack(workspace.ledger().stack, original), std::back_inserter(comparison.assets));
    std::map<Digest, Blob> pictures;
    for (const auto& [key, change] : workspace.ledger().stack.own().records) {
        if (change.picture) pictures[change.bytes.digest] = *change.picture;
    }
    const auto pictureOf = [&](const Digest& record) {
        return pictures.contains(record) ? std::optional(workspace.computer().readBlob(pictures.at(record)))
                                         : std::nullopt;
    };
    addChangedAssets(original, comparison.assets, pictureOf, mod);
}

}  // namespace

std::vector<std::string> fillMod(const Workspace& workspace, const MakeOptions& options, Mod& mod) {
    Originals originals = options.against ? Originals::untouched(options.against, workspace.computer())
                                          : Originals(workspace.gamePointer(), workspace.computer());
    addContainers(workspace, options, originals, mod);
    Comparison comparison = compareGames(originals.game(), workspace.game());
    addAssets(workspace, options.onlyMine, originals.game(), comparison, mod);
    Stack below;
    std::optional<OtherMods> others;
    if (options.onlyMine) {
        others = otherModsOf(workspace, originals);
        for (const Layer* other : workspace.ledger().stack.enabledMods()) below.addMod(*other).info.operations = {};
    }
    const OtherMods* otherMods = others ? &*others : nullptr;
    const auto fill = [&](const RowWords* words) {
        Mod made = mod;
        NotCarried rest = fillModFrom(originals.game(), workspace.game(), comparison, otherMods, words, made);
        proveMod(made, below, originals, workspace.game(), comparison, rest.code);
        std::ranges::move(findRequirements(made, below, workspace, originals), std::back_inserter(made.requirements));
        mod = std::move(made);
        return std::move(rest.words);
    };
    const std::optional<RowWords> words =
        options.against ? std::nullopt : rowsAsWords(workspace, originals, below, otherMods);
    try {
        if (words) return fill(&*words);
    } catch (const Error&) {
        // Lines would not give this very game, so the rows travel as code.
    }
    return fill(nullptr);
}

Mod chosenPartOf(const Mod& mod, const std::vector<bool>& chosen) {
    Mod part = mod;
    size_t position = 0;
    const auto keepChosen = [&](auto& list) {
        for (const auto& item : std::exchange(list, {})) {
            if (chosen.at(position++)) list.push_back(item);
        }
    };
    keepChosen(part.values);
    keepChosen(part.patches);
    keepChosen(part.rows);
    keepChosen(part.assets);
    keepChosen(part.files);
    requireSoundArt(part);
    if (part.empty()) fail("nothing is chosen, so there is no mod to make");
    return part;
}

}  // namespace lupatch
