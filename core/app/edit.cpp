#include "app/edit.h"

#include <algorithm>

#include "app/authored_code.h"
#include "app/provenance.h"
#include "app/ship.h"
#include "change/text_changes.h"
#include "game/derived_games.h"
#include "rows/reshape.h"

namespace lupatch {
namespace {

std::vector<ValueKey> addedStringsOf(const ChangeSet& layer) {
    std::vector<ValueKey> keys;
    for (const auto& [key, change] : layer.values) {
        if (change.presence == Presence::Added) keys.push_back(key);
    }
    return keys;
}

ScriptReplacement replacementOf(const Workspace& workspace, const ScriptKey& key, ComputedScript script,
                                const ScriptClaims& claims) {
    return {workspace.game().findCopy(key.file, key.script), std::move(script.payload),
            Places(std::move(script.places)), claims.givenNames(),
            authoredCodeOf(claims, workspace.computer().blobReader())};
}

/// A copy of a row is to have the values that the user sees, so here the scripts hold the pending ones too.
GamePointer gameWithPendingValues(const Workspace& workspace, const GamePointer& game, const ChangeSet& pending) {
    std::set<ScriptKey> scripts;
    for (const auto& entry : pending.values) {
        if (entry.first.script != kTextKey) scripts.insert(entry.first);
    }
    const Stack stack = stackWith(workspace.ledger().stack, pending);
    std::vector<ScriptReplacement> replacements;
    forEachOriginal(workspace, {scripts.begin(), scripts.end()}, [&](const ScriptKey& key, const Payload& original) {
        const ScriptClaims claims = claimsOn(stack, key);
        replacements.push_back(replacementOf(workspace, key, workspace.computer().compute(original, claims), claims));
        replacements.back().copy = game->findCopy(key.file, key.script);
    });
    return replacements.empty() ? game : gameWithScripts(*game, replacements, workspace.computer().reader);
}

ChangeSet withReshaped(const Workspace& workspace, const ChangeSet& pending, const Reshaped& reshaped) {
    Stack stack = stackWith(workspace.ledger().stack, pending);
    std::vector<ScriptKey> scripts;
    for (const auto& entry : reshaped.scripts) scripts.push_back(entry.first);
    forEachOriginal(workspace, scripts, [&](const ScriptKey& key, const Payload& original) {
        takeReshapedScript(stack, LayerKind::Pending, key, original, reshaped.scripts.at(key), workspace.computer(),
                           workspace.game().catalog());
    });
    ChangeSet changes = std::move(stack.layers.back().changes);
    for (const auto& [key, change] : reshaped.strings.values) putValue(changes, key, change);
    return changes;
}

}  // namespace

bool makeSameGame(const ChangeSet& one, const ChangeSet& other) {
    return one.code == other.code && addedStringsOf(one) == addedStringsOf(other);
}

GamePointer gameWithPending(const Workspace& workspace, ChangeSet& pending, std::vector<std::string>& dropped) {
    if (makeSameGame(pending, {})) return workspace.gamePointer();
    const Stack stack = stackWith(workspace.ledger().stack, {.code = pending.code});
    std::vector<ScriptKey> scripts;
    for (const auto& entry : pending.code) scripts.push_back(entry.first);
    std::vector<ScriptReplacement> replacements;
    forEachOriginal(workspace, scripts, [&](const ScriptKey& key, const Payload& original) {
        const ScriptClaims claims = claimsOn(stack, key);
        ComputedScript script = workspace.computer().compute(original, claims);
        const auto isPending = [](const LeftOutCode& code) { return code.layer.kind == LayerKind::Pending; };
        if (const auto misfit = std::ranges::find_if(script.leftOut, isPending); misfit != script.leftOut.end()) {
            dropped.push_back(fmt::format("the code of {} in {} ({})", original.name, key.file, misfit->explanation()));
            pending.code.erase(key);
            return;
        }
        replacements.push_back(replacementOf(workspace, key, std::move(script), claims));
    });
    std::vector<AddedString> strings;
    for (const ValueKey& key : addedStringsOf(pending)) {
        if (const GameFile* file = workspace.game().findFile(key.file)) strings.push_back({file, key.place.index});
    }
    return gameWithScripts(workspace.game(), replacements, workspace.computer().reader, strings);
}

std::vector<std::string> applyEdits(const WorkspacePointer& workspace, ChangeSet& pending,
                                    std::vector<Assignment> edits, AssignOptions options) {
    options.files.requireKnown(workspace->game());
    ChangeSet changes = pending;
    std::vector<std::string> notes;
    GamePointer game = gameWithPending(*workspace, changes, notes);
    if (std::ranges::any_of(edits, [&](const Assignment& edit) { return mayReshape(*game, edit); })) {
        Reshaped reshaped =
            reshape(gameWithPendingValues(*workspace, game, changes), edits, {options}, workspace->computer());
        notes = std::move(reshaped.notes);
        changes = withReshaped(*workspace, changes, reshaped);
        game = gameWithPending(*workspace, changes, notes);
    }
    ChangeSet unplaced;
    Edits values(*game, std::move(changes), unplaced);
    options.provenance = provenanceOf(workspace, game);
    std::ranges::move(assign(*game, edits, options, values), std::back_inserter(notes));
    pending = values.layer();
    return notes;
}

}  // namespace lupatch
