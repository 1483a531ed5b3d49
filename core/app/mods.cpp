#include "app/mods.h"

#include "base/encoding.h"
#include "base/text.h"
#include "game/derived_games.h"
#include "mods/bind_mod.h"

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

}  // namespace

std::vector<std::string> fillMod(const GamePointer& game, const GamePointer& against, Mod& mod) {
    std::vector<std::string> leftOut;
    mod.values = modValuesOf(*(against ? against : originalGame(game)), *game, leftOut);
    return leftOut;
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
    Stack stack = workspace->ledger().stack;
    std::map<std::string, const Layer*> installed;
    for (const Layer& layer : workspace->ledger().stack.layers) installed.emplace(layer.info.id(), &layer);

    ModsPlan result;
    std::vector<Layer> layers;
    std::vector<std::string> names;
    std::map<std::string, const Mod*> byName;
    std::map<std::string, ChangeSet> outOfReach;
    for (const Mod& mod : mods) {
        const auto [known, isNew] = byName.try_emplace(lowerCase(mod.name), &mod);
        if (known->second->values != mod.values)
            fail("two different mods are both named {}, which is a conflict. Apply one of them", mod.name);
        if (!isNew) continue;
        BoundMod bound = bindMod(*original, mod);
        std::ranges::move(bound.mismatches, std::back_inserter(result.mismatches));
        if (const auto old = installed.find(bound.layer.info.id()); old != installed.end())
            outOfReach[old->first] = partOutOfReach(*workspace, old->second->changes);
        names.push_back(mod.name);
        layers.push_back(std::move(bound.layer));
    }
    ValuesByKey originals(*original);
    result.conflicts =
        installMods(stack, std::move(layers), prefer, [&](const ValueKey& key) { return originals.find(key); });
    std::vector<std::string> notes;
    for (Layer& layer : stack.layers) {
        const auto rest = outOfReach.find(layer.info.id());
        if (rest == outOfReach.end()) continue;
        layer.changes.add(rest->second);
        if (layer != *installed.at(rest->first))
            notes.push_back(
                fmt::format("a mod named {} was applied already, and this one takes its place", layer.info.name));
    }
    result.plan = planLayers(workspace, std::move(stack), "mod apply " + listSome(names, 20), feedback);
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
    if (remaining.empty()) forgetChoicesFor(stack, info.id());

    Plan plan = planLayers(workspace, std::move(stack), "mod remove " + info.name, feedback);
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

std::vector<InstalledMod> installedMods(const Workspace& workspace) {
    const HistoryView& history = *workspace.history();
    const Stack& stack = workspace.ledger().stack;
    const std::map<ScriptKey, ScriptClaims> claims = claimsOf(stack);
    ValuesByKey present(workspace.game());
    std::vector<InstalledMod> mods;
    for (const auto& [info, changes] : std::span(stack.layers).first(stack.modCount())) {
        std::set<std::string> open = changes.files();
        std::erase_if(open, [&](const std::string& name) { return !history.inScope(name); });
        if (open.empty()) continue;
        std::set<std::string_view> values;
        std::set<std::string_view> overridden;
        for (const auto& [key, change] : changes.values) {
            if (!open.contains(key.file)) continue;
            values.insert(change.name);
            const std::optional<Datum> now = present.find(key);
            if (info.enabled && (!now || (*now != change.value && claims.at(key).holderOf(key.place) != &info)))
                overridden.insert(change.name);
        }
        mods.push_back({info, values.size(), overridden.size()});
    }
    return mods;
}

}  // namespace lupatch
