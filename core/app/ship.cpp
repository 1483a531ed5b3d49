#include "app/ship.h"

#include "change/keyed_maps.h"
#include "change/take_script.h"
#include "change/text_changes.h"

namespace lupatch {

Stack stackWith(Stack stack, ChangeSet pending) {
    stack.layers.push_back({{LayerKind::Pending}, std::move(pending)});
    return stack;
}

void forEachOriginal(const Workspace& workspace, const std::vector<ScriptKey>& scripts,
                     const std::function<void(const ScriptKey&, const Payload&)>& work) {
    std::map<std::string, std::vector<const ScriptKey*>> byFile;
    for (const ScriptKey& key : scripts) byFile[key.file].push_back(&key);
    for (const auto& entry : byFile) {
        const GameFile* file = workspace.game().findFile(entry.first);
        if (!file) fail("{} is no longer in the game", entry.first);
        FileVersion original = within(file->name, [&] { return workspace.originalOf(*file); });
        for (const ScriptKey* key : entry.second) {
            const Script* script = workspace.game().findCopy(key->file, key->script).script;
            if (!script) fail("{} no longer has the script {}", file->name, key->script);
            const Payload model{script->slot, script->name, script->path, script->language, script->fixedSize};
            work(*key, within(file->name, [&] { return originalScript(original, key->script, model); }));
        }
    }
}

void dropIdleRecords(Stack& stack, const Ledger& ledger) {
    std::erase_if(stack.own().records, [&](const auto& entry) {
        const auto claimsIt = [&](const Layer& layer) { return layer.changes.records.contains(entry.first); };
        const auto tracked = ledger.files.find(entry.first.file);
        return entry.second.isOriginal() && std::ranges::count_if(stack.layers, claimsIt) == 1 &&
               (tracked == ledger.files.end() || tracked->second.base == tracked->second.original);
    });
}

Stack stackAfterShipping(const Workspace& workspace, const ChangeSet& pending) {
    Stack stack = workspace.layersToShip();
    for (const auto& [key, change] : pending.values) {
        if (!pending.code.contains(key)) putValue(stack.own(), key, change);
    }
    addEntries(stack.own().records, pending.records);
    if (!pending.records.empty()) dropIdleRecords(stack, workspace.ledger());
    if (pending.code.empty()) return stack;

    // A layer has one code change for each script, so the user's earlier code and the pending code become one.
    const Stack withPending = stackWith(workspace.layersToShip(), pending);
    std::vector<ScriptKey> scripts;
    for (const auto& entry : pending.code) scripts.push_back(entry.first);
    forEachOriginal(workspace, scripts, [&](const ScriptKey& key, const Payload& original) {
        ComputedScript wanted = workspace.computer().compute(original, claimsOn(withPending, key));
        for (const LeftOutCode& code : wanted.leftOut) {
            if (code.layer.kind == LayerKind::Pending)
                fail("the pending code no longer fits the script {}: {}", original.name, code.explanation());
        }
        std::optional<std::string> text;
        if (const std::optional<Blob>& saved = pending.code.at(key).text)
            text = asText(workspace.computer().readBlob(*saved));
        takeScript(stack, LayerKind::Own, key, original,
                   {.payload = std::move(wanted.payload),
                    .places = std::move(wanted.places),
                    .takenFrom = pending.code.at(key).id(),
                    .rows = pending.code.at(key).rows,
                    .text = std::move(text)},
                   workspace.computer(), workspace.game().catalog());
    });
    return stack;
}

Plan planShip(const WorkspacePointer& workspace, const ChangeSet& pending, std::string title,
              const Feedback& feedback) {
    return planLayers(workspace, stackAfterShipping(*workspace, pending), std::move(title), feedback);
}

}  // namespace lupatch
