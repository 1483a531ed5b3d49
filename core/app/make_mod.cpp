#include "app/make_mod.h"

#include "change/edits.h"
#include "game/derived_games.h"
#include "mods/make_mod.h"

namespace lupatch {

std::vector<std::string> fillMod(const Workspace& workspace, const MakeOptions& options, Mod& mod) {
    const GamePointer original = options.against ? options.against : originalGame(workspace.gamePointer());
    if (!options.onlyMine) return fillModFrom(*original, workspace.game(), nullptr, mod);

    const std::map<ScriptKey, ScriptClaims> claims = claimsOf(workspace.ledger().stack);
    const auto isModsValue = [&](const ValueKey& key) {
        const auto script = claims.find(key);
        const LayerInfo* holder = script == claims.end() ? nullptr : script->second.holderOf(key.place);
        return holder && holder->kind == LayerKind::Mod;
    };
    const auto withModsCode = [&](const ScriptKey& key, const Payload& script) -> PlacedScript {
        std::vector<Claim<CodeChange>> code = claimsOn(workspace.ledger().stack, key).code;
        std::erase_if(code, [](const Claim<CodeChange>& claim) { return claim.layer->kind != LayerKind::Mod; });
        const ComputedScript computed = workspace.computer().applyCode(script, code);
        return {computed.payload, computed.places, computed.written};
    };
    std::vector<ValueKey> setBack;
    ValuesByKey originals(*original);
    ValuesByKey present(workspace.game());
    for (const auto& [key, change] : workspace.ledger().stack.own().values) {
        const std::optional<Datum> first = originals.find(key);
        if (first && first == present.find(key) && !isModsValue(key)) setBack.push_back(key);
    }
    const OtherMods others{isModsValue, setBack, withModsCode};
    return fillModFrom(*original, workspace.game(), &others, mod);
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
