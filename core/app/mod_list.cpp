#include "app/mod_list.h"

#include "app/requirements.h"
#include "app/ship.h"
#include "base/encoding.h"
#include "base/text.h"
#include "mods/mod_file.h"
#include "resolve/added_values.h"

namespace lupatch {
namespace {

/// The names of the mod's values that the user or another program has set since.
std::vector<std::string> valuesChangedSince(const Layer& mod, const std::map<ScriptKey, ScriptClaims>& claims,
                                            const Game& game) {
    std::set<std::string> names;
    ValuesByKey present(game);
    for (const auto& [key, value] : mod.changes.values) {
        const LayerInfo* holder = mod.info.enabled ? claims.at(key).holderOf(key.place) : nullptr;
        if (holder && holder->kind != LayerKind::Mod) names.insert(present.nameOf(key, value));
    }
    return {names.begin(), names.end()};
}

}  // namespace

Layer& installedModNamed(Stack& stack, std::string_view name) {
    for (const std::string_view typed : {name, stemOf(name)}) {
        if (Layer* layer = stack.find(LayerInfo{.name = std::string(typed)}.id())) return *layer;
    }
    std::vector<std::string> names;
    for (const Layer& layer : stack.mods()) names.push_back(layer.info.name);
    fail("no mod named '{}' is applied. Applied: {}", printable(name),
         names.empty() ? "none" : printable(listSome(names, 20)));
}

ModListChange::ModListChange(WorkspacePointer workspace, const ChangeSet& pending)
    : workspace_(std::move(workspace)),
      originals_(workspace_->gamePointer(), workspace_->computer(),
                 [history = workspace_->history()](const std::string& file) { return history->inScope(file); }),
      stack_(stackAfterShipping(*workspace_, pending)) {
    noteKeysOfAddedValues(stack_, originals_);
}

std::map<std::string, Remarks>& ModListChange::resolveLayers() {
    for (auto& [id, remarks] : resolve(stack_, originals_)) remarks_[id] = std::move(remarks);
    return remarks_;
}

Plan ModListChange::plan(std::string title, const Feedback& feedback) {
    requireRequirementsKept(workspace_->layersToShip(), stack_);
    resolveLayers();
    std::set<std::string> notes = notes_;
    std::vector<std::string> objections;
    for (const FormulaFault& fault : findFormulaFaults(stack_)) notes.insert(fault.cause + ", so it is passed over");
    for (const auto& [id, remarks] : remarks_) {
        for (const std::string& error : remarks.errors) notes.insert(error + ". That is passed over");
        notes.insert(remarks.mismatches.begin(), remarks.mismatches.end());
        if (remarks.forgotten.empty()) continue;
        objections.push_back(fmt::format(
            "{} sets {}, and the catalog that gives those names is not loaded. Going ahead takes them out of the game",
            stack_.find(id)->info.name, listSome(remarks.forgotten)));
    }
    Plan plan = planLayers(workspace_, std::move(stack_), std::move(title), feedback);
    plan.notes.insert(plan.notes.end(), notes.begin(), notes.end());
    plan.objections.insert(plan.objections.end(), objections.begin(), objections.end());
    return plan;
}

std::vector<FormulaFault> findFormulaFaults(const Stack& stack) {
    std::vector<FormulaFault> faults;
    for (const auto& [script, claims] : claimsOf(stack)) {
        for (const auto& [place, onValue] : claims.values) {
            // A change with a formula holds the value that the script's code has.
            const auto formula = std::ranges::find_if(onValue, &ValueChange::buildsOnOld, &Claim<ValueChange>::change);
            if (formula != onValue.end()) valueUnder(onValue, formula->change->value, &faults);
        }
    }
    return faults;
}

ChangeSet partOutOfReach(const Workspace& workspace, ChangeSet changes) {
    changes.renameFiles([&](const std::string& name) {
        const GameFile* file = workspace.game().findFile(name);
        const bool isOutOfReach = file ? !file->isReadable() : !workspace.history()->inScope(name);
        return isOutOfReach ? std::optional(name) : std::nullopt;
    });
    changes.fixResolved();
    return changes;
}

std::vector<std::string> fitOptionsTo(const Mod& mod, LayerInfo& info) {
    std::vector<std::string> notes;
    const std::vector<ModOption> options = info.options.empty() ? std::vector<ModOption>() : optionsOf(mod);
    std::erase_if(info.options, [&](const auto& chosen) {
        try {
            parseOptionValue(optionNamed(options, chosen.first), chosen.second);
            return false;
        } catch (const Error& error) {
            notes.push_back(fmt::format("in {}, your choice of {} no longer fits, so the default is used: {}", mod.name,
                                        chosen.first, error.what()));
            return true;
        }
    });
    return notes;
}

Mod fileOfInstalledMod(const Workspace& workspace, const LayerInfo& mod) {
    if (!mod.hasOperations()) return {mod.name, mod.version, mod.author, mod.description};
    return parseMod(workspace.computer().readBlob(mod.operations), mod.name);
}

Plan planRemovingMods(const WorkspacePointer& workspace, const std::vector<std::string>& names,
                      const Feedback& feedback) {
    ModListChange change(workspace);
    Stack& stack = change.stack();
    std::vector<std::string> removed;
    for (const std::string& name : names) {
        const std::string& applied = installedModNamed(stack, name).info.name;
        if (std::ranges::count(removed, applied) == 0) removed.push_back(applied);
    }
    const std::map<ScriptKey, ScriptClaims> claims = claimsOf(stack);
    for (const std::string& name : removed) {
        if (const auto kept = valuesChangedSince(installedModNamed(stack, name), claims, workspace->game());
            !kept.empty())
            change.note(fmt::format("changed since {} was applied, so left as they are: {}", name, listSome(kept)));
    }
    std::set<std::string> remaining;
    for (const std::string& name : removed) {
        Layer& mod = installedModNamed(stack, name);
        // What lies in a damaged file stays. What lies in one that is not open goes, and so makes the plan refuse.
        mod.changes = partOutOfReach(*workspace, std::move(mod.changes));
        mod.changes.renameFiles([&](const std::string& file) {
            return workspace->history()->inScope(file) ? std::optional(file) : std::nullopt;
        });
        mod.info.operations = {};
        remaining.merge(mod.changes.files());
        if (mod.changes.empty()) stack.removeMod(mod.info.id());
    }

    Plan plan = change.plan("mod remove " + listSome(removed, 20), feedback);
    for (const std::string& left : remaining) {
        if (const GameFile* file = workspace->game().findFile(left))
            plan.hiddenCopies.push_back({file->name, file->whyUnreadable});
    }
    return plan;
}

void switchMod(LayerInfo& mod, bool enabled) {
    // The game may have changed while it was off, in files that lupatch has never written and so does not watch.
    if (enabled && !mod.enabled) mod.resolvedOver.clear();
    mod.enabled = enabled;
}

Plan planRenamingMod(const WorkspacePointer& workspace, std::string_view name, const Mod& renamed) {
    ModListChange change(workspace);
    Stack& stack = change.stack();
    LayerInfo& mod = installedModNamed(stack, name).info;
    const std::string oldId = mod.id();
    const std::string newId = LayerInfo{.name = renamed.name}.id();
    if (newId != oldId && stack.find(newId)) fail("another mod named {} is applied. Choose another name", renamed.name);
    mod.name = renamed.name;
    mod.author = renamed.author;
    for (Layer& layer : stack.layers) {
        for (auto& choice : layer.info.idleChoices) std::ranges::replace(choice.second, oldId, newId);
        layer.changes.forEachMap([&](auto& changes) {
            for (auto& entry : changes) std::ranges::replace(entry.second.yieldsTo, oldId, newId);
        });
    }
    return change.plan(fmt::format("rename {} to {}", name, renamed.name), {});
}

}  // namespace lupatch
