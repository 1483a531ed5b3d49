#include "app/make_mod.h"

#include "app/prove_mod.h"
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
    NotCarried rest = fillModFrom(originals.game(), workspace.game(), comparison, others ? &*others : nullptr, mod);
    proveMod(mod, std::move(below), originals, workspace.game(), comparison, rest.code);
    return std::move(rest.words);
}

Mod chosenPartOf(const Mod& mod, const std::vector<bool>& chosen) {
    Mod part = mod;
    part.values.clear();
    part.patches.clear();
    size_t position = 0;
    for (const ModValue& value : mod.values) {
        if (chosen.at(position++)) part.values.push_back(value);
    }
    for (const ModPatch& patch : mod.patches) {
        if (chosen.at(position++)) part.patches.push_back(patch);
    }
    if (part.empty()) fail("nothing is chosen, so there is no mod to make");
    return part;
}

}  // namespace lupatch
