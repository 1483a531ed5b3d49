#include "app/effects.h"

#include "game/payload.h"
#include "score/profile_score.h"

namespace lupatch {

ScriptEffects effectsOf(const Game& game, const std::vector<ScriptChange>& scripts) {
    ScriptEffects effects;
    if (scripts.empty()) return effects;
    std::vector<GameFile> files = game.files();
    for (const auto& [file, script, bytes] : scripts) {
        const Payload payload{script->slot, script->name, script->path, script->language, script->fixedSize, bytes};
        const auto values = std::make_shared<const ScriptValues>(analysePayload(payload, game.catalog()));
        files[file - game.files().data()].scripts[script - file->scripts.data()].values = values;

        std::map<std::string_view, const Use*> byName;
        for (const Use& use : values->uses) byName[use.name] = &use;
        for (const Use& use : script->values->uses) {
            const Use* now = byName[use.name];
            if (now && !now->isComputed() && !use.isComputed() && now->value != use.value)
                effects.changes.push_back({{file, script, &use}, now->value});
        }
    }
    const kano::Rules rules = score::readKanoRules(game);
    const std::vector<score::Finding> before = score::check(game, {}, rules);
    effects.findings = score::check(Game(game.scope(), game.catalog(), std::move(files), {}, {}), {}, rules);
    std::erase_if(effects.findings,
                  [&](const score::Finding& finding) { return std::ranges::count(before, finding) != 0; });
    return effects;
}

}  // namespace lupatch
