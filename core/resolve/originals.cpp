#include "resolve/originals.h"

#include "game/derived_games.h"
#include "game/load.h"

namespace lupatch {

Originals Originals::untouched(const GamePointer& game, ScriptComputer& computer) {
    Originals originals(game, computer);
    originals.original_ = game;
    return originals;
}

const ScriptsByModName& Originals::scripts() {
    return scripts_ ? *scripts_ : scripts_.emplace(game());
}

bool Originals::canRead(const std::string& file) const {
    const GameFile* found = present_->findFile(file);
    return found && found->isReadable();
}

GamePointer Originals::withCode(const std::vector<const Layer*>& layers) {
    if (!original_) original_ = originalGame(present_);
    std::map<ScriptKey, ScriptClaims> byScript;
    for (const Layer* layer : layers) {
        for (const auto& [key, change] : layer->changes.code) byScript[key].code.push_back({&layer->info, &change});
    }
    std::vector<ScriptCopy> copies;
    std::vector<const ScriptClaims*> claims;
    std::string code;
    for (const auto& [key, onScript] : byScript) {
        const ScriptCopy copy = original_->findCopy(key.file, key.script);
        if (!copy.script) continue;
        copies.push_back(copy);
        claims.push_back(&onScript);
        code += key.file + key.script + onScript.digest();
    }
    if (copies.empty()) return original_;
    if (code == codeOfLast_) return withCode_;

    std::vector<ScriptReplacement> replacements(copies.size());
    forEachPayload(*original_, copies, "Reading", {}, [&](size_t i, const Payload& payload) {
        ComputedScript script = computer_.compute(payload, *claims[i]);
        replacements[i] = {copies[i], std::move(script.payload), Places(std::move(script.places)),
                           claims[i]->givenNames()};
    });
    withCode_ = gameWithScripts(*original_, replacements);
    codeOfLast_ = std::move(code);
    return withCode_;
}

}  // namespace lupatch
