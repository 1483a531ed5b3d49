#include "app/make_mod.h"

#include "app/prove_mod.h"
#include "app/rows_as_words.h"
#include "change/edits.h"
#include "mods/make_mod.h"

namespace lupatch {

namespace {

OtherMods otherModsOf(const Workspace& workspace, Originals& originals) {
    const Stack& stack = workspace.ledger().stack;
    const auto claims = std::make_shared<const std::map<ScriptKey, ScriptClaims>>(claimsOf(stack));
    OtherMods others;
    others.hold = [claims](const ValueKey& key) {
        const LayerInfo* holder = claimsIn(*claims, key).holderOf(key.place);
        return holder && holder->kind == LayerKind::Mod;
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

}  // namespace

std::vector<std::string> fillMod(const Workspace& workspace, const MakeOptions& options, Mod& mod) {
    Originals originals = options.against ? Originals::untouched(options.against, workspace.computer())
                                          : Originals(workspace.gamePointer(), workspace.computer());
    const Comparison comparison = compareGames(originals.game(), workspace.game());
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
    part.values.clear();
    part.patches.clear();
    part.rows.clear();
    size_t position = 0;
    for (const ModValue& value : mod.values) {
        if (chosen.at(position++)) part.values.push_back(value);
    }
    for (const ModPatch& patch : mod.patches) {
        if (chosen.at(position++)) part.patches.push_back(patch);
    }
    for (const ModRow& row : mod.rows) {
        if (chosen.at(position++)) part.rows.push_back(row);
    }
    if (part.empty()) fail("nothing is chosen, so there is no mod to make");
    return part;
}

}  // namespace lupatch
