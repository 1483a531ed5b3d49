#include "app/mods.h"

#include "app/ship.h"
#include "base/encoding.h"
#include "base/text.h"
#include "game/derived_games.h"
#include "mods/bind_mod.h"
#include "mods/code_conflicts.h"
#include "mods/make_mod.h"
#include "mods/rules.h"

namespace lupatch {
namespace {

/// The part of a mod's layer that lies in files which are not open, or cannot be read.
ChangeSet partOutOfReach(const Workspace& workspace, ChangeSet changes) {
    changes.renameFiles([&](const std::string& name) {
        const GameFile* file = workspace.game().findFile(name);
        const bool isOutOfReach = file ? !file->isReadable() : !workspace.history()->inScope(name);
        return isOutOfReach ? std::optional(name) : std::nullopt;
    });
    return changes;
}

Layer& installedModNamed(Stack& stack, std::string_view name) {
    for (const std::string_view typed : {name, stemOf(name)}) {
        if (Layer* layer = stack.find(LayerInfo{.name = std::string(typed)}.id())) return *layer;
    }
    std::vector<std::string> names;
    for (const Layer& layer : std::span(stack.layers).first(stack.modCount())) names.push_back(layer.info.name);
    fail("no mod named '{}' is applied. Applied: {}", printable(name),
         names.empty() ? "none" : printable(listSome(names, 20)));
}

/// What a rule reaches depends on the mods below it, so every change to the list of mods ends here.
Plan planMods(const WorkspacePointer& workspace, Stack stack, std::string title, const Feedback& feedback) {
    if (hasRules(stack)) applyRules(stack, originalGame(workspace->gamePointer()), workspace->computer());
    return planLayers(workspace, std::move(stack), std::move(title), feedback);
}

/// The rules of new mods are applied on trial first, since their conflicts can only be found in what they reach.
void applyRulesOfNewMods(Stack trial, std::vector<Layer>& mods, const BindingGround& ground,
                         std::vector<std::string>& mismatches) {
    if (std::ranges::all_of(mods, [](const Layer& mod) { return mod.info.rules.empty(); })) return;
    installMods(trial, mods, Prefer::New, [](const ValueKey& /*key*/) { return std::nullopt; });
    std::map<std::string, Layer*> newMods;
    for (Layer& mod : mods) newMods.emplace(mod.info.id(), &mod);
    for (Layer& layer : trial.layers) layer.info.enabled = layer.info.enabled || newMods.contains(layer.info.id());
    for (const IdleRule& rule : applyRules(trial, ground.original, ground.computer)) {
        if (newMods.contains(rule.mod)) mismatches.push_back(rule.cause);
    }
    for (Layer& layer : trial.layers) {
        const auto mod = newMods.find(layer.info.id());
        if (mod != newMods.end()) mod->second->changes.values = std::move(layer.changes.values);
    }
}

std::vector<Conflict> settleNewCode(const Workspace& workspace, Stack& stack, const std::set<std::string>& newMods,
                                    Prefer prefer) {
    std::vector<ScriptKey> contested;
    for (const auto& [script, claims] : claimsOf(stack)) {
        const auto isNew = [&](const Claim<CodeChange>& claim) { return newMods.contains(claim.layer->id()); };
        if (claims.code.size() > 1 && std::ranges::any_of(claims.code, isNew) &&
            workspace.game().findCopy(script.file, script.script).script)
            contested.push_back(script);
    }
    std::vector<Conflict> conflicts;
    forEachOriginal(workspace, contested, [&](const ScriptKey& script, const Payload& original) {
        const auto shipped = workspace.ledger().scripts.find(script);
        const std::vector<std::string> settled =
            shipped == workspace.ledger().scripts.end() ? std::vector<std::string>() : shipped->second.leftOut;
        for (Conflict& conflict :
             settleCodeConflicts(stack, script, original, newMods, settled, prefer, workspace.computer())) {
            if (std::ranges::count(conflicts, conflict) == 0) conflicts.push_back(std::move(conflict));
        }
    });
    return conflicts;
}

/// An author who applies a mod to the game that it was made from has its code already, and means it once. The two
/// patches differ if a number in the added code was set afterwards, so the mod takes over the author's form of it.
void recogniseOwnCode(const Workspace& workspace, Layer& mod) {
    const ChangeSet& own = workspace.ledger().stack.own();
    std::vector<ScriptKey> scripts;
    for (const auto& [script, code] : mod.changes.code) {
        if (own.code.contains(script) && own.code.at(script).id() != code.id()) scripts.push_back(script);
    }
    forEachOriginal(workspace, scripts, [&](const ScriptKey& script, const Payload& original) {
        const CodeChange& ownCode = own.code.at(script);
        Stack authors;
        authors.own().code[script] = ownCode;
        for (const ValueKey& key : own.valuesOf(script)) {
            if (key.place.author == ownCode.author()) authors.own().values[key] = own.values.at(key);
        }
        const Claim<CodeChange> claim{&mod.info, &mod.changes.code.at(script)};
        const ComputedScript fromMod = workspace.computer().compute(original, {{claim}});
        const ComputedScript fromAuthor = workspace.computer().compute(original, claimsOn(authors, script));
        const bool bothFit = fromMod.leftOut.empty() && fromAuthor.leftOut.empty();
        if (bothFit && workspace.computer().makePatch(fromMod.payload, fromAuthor.payload) == "")
            mod.changes.add(authors.own());
    });
}

std::string noteOnCode(const Layer& mod) {
    std::set<std::string> scripts;
    for (const auto& entry : mod.changes.code) scripts.insert(entry.second.name);
    return fmt::format("{} changes code, which the game will run: {}", mod.info.name,
                       listSome({scripts.begin(), scripts.end()}));
}

}  // namespace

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
        return {computed.payload, computed.places, computed.bases};
    };
    const OtherMods others{isModsValue, withModsCode};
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

void ModsPlan::requireAnswers(bool acceptsMismatches, bool hasChosen) const {
    if (!mismatches.empty() && !acceptsMismatches) {
        failWith(Remedy::Force,
                 "this mod was made for another edition of the game, or more of it than is open, so nothing was "
                 "changed:\n  {}\nGoing ahead applies what fits",
                 join(mismatches, "\n  "));
    }
    if (conflicts.empty() || hasChosen) return;
    std::vector<std::string> lines;
    for (const Conflict& conflict : conflicts) lines.push_back(conflict.text());
    failWith(Remedy::ChooseSide, "{}, so nothing was changed:\n  {}", counted(lines.size(), "conflict"),
             join(lines, "\n  "));
}

ModsPlan planApplyingMods(const WorkspacePointer& workspace, const std::vector<Mod>& mods, Prefer prefer,
                          const Feedback& feedback) {
    const GamePointer original = originalGame(workspace->gamePointer());
    const BindingGround ground{original, ScriptsByModName(*original), workspace->computer()};
    Stack stack = workspace->ledger().stack;
    std::map<std::string, const Layer*> installed;
    for (const Layer& layer : workspace->ledger().stack.layers) installed.emplace(layer.info.id(), &layer);

    ModsPlan result;
    std::vector<Layer> layers;
    std::vector<std::string> names;
    std::set<std::string> ids;
    std::vector<std::string> notes;
    std::map<std::string, const Mod*> byName;
    std::map<std::string, ChangeSet> outOfReach;
    for (const Mod& mod : mods) {
        const auto [known, isNew] = byName.try_emplace(lowerCase(mod.name), &mod);
        if (*known->second != mod)
            fail("two different mods are both named {}, which is a conflict. Apply one of them", mod.name);
        if (!isNew) continue;
        BoundMod bound = bindMod(ground, mod);
        recogniseOwnCode(*workspace, bound.layer);
        std::ranges::move(bound.notes, std::back_inserter(notes));
        if (!bound.layer.changes.code.empty()) notes.push_back(noteOnCode(bound.layer));
        ids.insert(bound.layer.info.id());
        std::ranges::move(bound.mismatches, std::back_inserter(result.mismatches));
        if (const auto old = installed.find(bound.layer.info.id()); old != installed.end())
            outOfReach[old->first] = partOutOfReach(*workspace, old->second->changes);
        names.push_back(mod.name);
        layers.push_back(std::move(bound.layer));
    }
    applyRulesOfNewMods(stack, layers, ground, result.mismatches);
    ValuesByKey originals(*original);
    result.conflicts =
        installMods(stack, std::move(layers), prefer, [&](const ValueKey& key) { return originals.find(key); });
    for (Layer& layer : stack.layers) {
        const auto rest = outOfReach.find(layer.info.id());
        if (rest == outOfReach.end()) continue;
        layer.changes.add(rest->second);
        if (!layer.info.enabled) notes.push_back(layer.info.name + " is switched off, and stays so");
        if (layer != *installed.at(rest->first))
            notes.push_back(
                fmt::format("a mod named {} was applied already, and this one takes its place", layer.info.name));
    }
    std::ranges::move(settleNewCode(*workspace, stack, ids, prefer), std::back_inserter(result.conflicts));
    result.plan = planMods(workspace, std::move(stack), "mod apply " + listSome(names, 20), feedback);
    result.plan.notes.insert(result.plan.notes.end(), notes.begin(), notes.end());
    return result;
}

Plan planRemovingMod(const WorkspacePointer& workspace, std::string_view name, const Feedback& feedback) {
    workspace->history();
    Stack stack = workspace->ledger().stack;
    Layer& mod = installedModNamed(stack, name);
    const LayerInfo info = mod.info;
    std::set<std::string> changedSince;
    const std::map<ScriptKey, ScriptClaims> claims = claimsOf(workspace->ledger().stack);
    for (const auto& [key, change] : info.enabled ? mod.changes.values : ChangeSet().values) {
        const LayerInfo* holder = claims.at(key).holderOf(key.place);
        if (holder && holder->kind != LayerKind::Mod) changedSince.insert(change.name);
    }
    mod.changes = partOutOfReach(*workspace, std::move(mod.changes));
    const std::set<std::string> remaining = mod.changes.files();
    mod.info.rules.clear();
    if (remaining.empty()) forgetChoicesFor(stack, info.id());

    Plan plan = planMods(workspace, std::move(stack), "mod remove " + info.name, feedback);
    for (const std::string& left : remaining) {
        if (const GameFile* file = workspace->game().findFile(left))
            plan.hiddenCopies.push_back({file->name, file->whyUnreadable});
    }
    if (!changedSince.empty()) {
        plan.notes.push_back(fmt::format("changed since {} was applied, so left as they are: {}", info.name,
                                         listSome({changedSince.begin(), changedSince.end()})));
    }
    return plan;
}

Plan planSwitchingMod(const WorkspacePointer& workspace, std::string_view name, bool enabled,
                      const Feedback& feedback) {
    workspace->history();
    Stack stack = workspace->ledger().stack;
    LayerInfo& mod = installedModNamed(stack, name).info;
    mod.enabled = enabled;
    std::string title = (enabled ? "mod enable " : "mod disable ") + mod.name;
    return planMods(workspace, std::move(stack), std::move(title), feedback);
}

Plan planOrderingMods(const WorkspacePointer& workspace, const std::vector<std::string>& names,
                      const Feedback& feedback) {
    workspace->history();
    Stack stack = workspace->ledger().stack;
    std::map<std::string, size_t> rankOf;
    std::set<std::string> installed;
    for (const Layer& layer : stack.layers) installed.insert(layer.info.id());
    for (const std::string& name : names) {
        // Searching the stack for each of very many names would be slow, so that is left for other spellings.
        std::string id = LayerInfo{.name = name}.id();
        if (!installed.contains(id)) id = installedModNamed(stack, name).info.id();
        if (!rankOf.emplace(id, rankOf.size() + 1).second) fail("'{}' is named twice", printable(name));
    }
    const std::span<Layer> mods = std::span(stack.layers).first(stack.modCount());
    std::ranges::stable_sort(
        mods, {}, [&](const Layer& mod) { return rankOf.contains(mod.info.id()) ? rankOf.at(mod.info.id()) : 0; });
    for (Layer& mod : mods) {
        for (auto& entry : mod.changes.values) entry.second.yieldsTo.clear();
        for (auto& entry : mod.changes.code) entry.second.yieldsTo.clear();
    }
    return planMods(workspace, std::move(stack), "mod order " + listSome(names, 20), feedback);
}

}  // namespace lupatch
