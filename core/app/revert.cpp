#include "app/revert.h"

#include "app/mod_list.h"
#include "base/text.h"
#include "store/journal.h"

namespace lupatch {
namespace {

Plan startRevertPlan(const std::shared_ptr<const HistoryView>& history, std::string title) {
    return {.title = std::move(title),
            .scope = history->scope(),
            .history = history,
            .catalog = std::make_shared<const Catalog>(),
            .ledger = history->history().ledger};
}

FilePlan copyOfVersion(const Plan& plan, const std::string& name, const Digest& present, const Digest& version) {
    const SourceFile file{plan.history->shownName(name), plan.history->pathOf(name)};
    return {name, file, present,
            std::make_shared<FileVersion>(file, plan.history->versionFile(version), version, *plan.catalog)};
}

void objectToReplacingForeign(Plan& plan) {
    std::vector<std::string> names;
    for (const std::string& name : plan.replacesForeign) names.push_back(plan.history->shownName(name));
    if (names.empty()) return;
    const char* trouble =
        plan.history->history().isLost
            ? "the history is lost, so it is not known who changed these files, whose originals are kept"
            : "changed or removed by another program since lupatch wrote there";
    plan.objections.push_back(fmt::format("{}: {}. Going ahead keeps that version in the history, and then replaces it",
                                          trouble, listSome(names, 20)));
}

/// What the file holds if no other program has touched it. A ship that built on another program's version was undone
/// to that version, of which the ledger knows nothing.
Digest expectedBefore(const HistoryStep& step, const ShippedFile& file, const TrackedFile& tracked) {
    const auto& files = step.ship.record.before.files;
    const auto earlier = files.find(file.name);
    const bool builtOnForeign = earlier != files.end() && earlier->second.shipped != file.before;
    return !step.isUndo && builtOnForeign ? file.before : tracked.shipped;
}

Plan planStep(const std::shared_ptr<const HistoryView>& history, HistoryStep step, const Feedback& feedback) {
    Plan plan = startRevertPlan(history, step.isUndo ? "undo" : "redo");
    const ShipRecord& ship = step.ship.record;
    replacePart(plan.ledger, step.isUndo ? ship.after : ship.before, step.isUndo ? ship.before : ship.after);

    ScriptComputer computer([&](const Blob& blob) { return history->readBlob(blob); });
    const std::map<ScriptKey, ScriptClaims> claims = claimsOf(plan.ledger.stack);
    BuildContext context{*plan.catalog, computer, history.get(), claims};
    for (size_t i = 0; i < ship.files.size(); ++i) {
        const ShippedFile& file = ship.files[i];
        const fs::path path = history->pathOf(file.name);
        const Digest present = digestOfFile(path);
        const Digest& wanted = step.isUndo ? file.before : file.after;
        if (present == wanted) continue;
        if (present != expectedBefore(step, file, history->history().ledger.files.at(file.name)))
            plan.replacesForeign.insert(file.name);
        // The ship brought back a file that was missing. Nobody wants it to be missing again.
        if (wanted.empty()) continue;
        if (pathExists(history->versionFile(wanted))) {
            plan.files.push_back(copyOfVersion(plan, file.name, present, wanted));
            continue;
        }
        within(history->shownName(file.name), [&] {
            const TrackedFile& tracked = plan.ledger.files.at(file.name);
            FileVersion base({}, history->versionFile(tracked.base), tracked.base, *plan.catalog);
            const SourceFile source{history->shownName(file.name), path, kindOfFile(file.name, base.bytes())};
            FileBuilder builder(context, file.name, source, tracked, present, nullptr);
            plan.files.push_back(builder.finish(plan.ledger));
            for (const auto& [script, computed] : builder.computed())
                plan.ledger.scripts[{file.name, script}] = ShippedScript::of(*computed);
        });
        feedback.progress("Preparing", i + 1, ship.files.size());
    }
    objectToReplacingForeign(plan);
    plan.changesLayers = true;
    plan.step = std::move(step);
    return plan;
}

/// Release 0.1.0 named its originals only in the history.
void requireNoUnnamedVersions(const HistoryView& history) {
    const Store& store = history.store();
    if (pathExists(store.historyFile()) || history.history().isLost || store.hasUnfinishedShip()) return;
    if (!isFolder(store.versionsFolder())) return;
    // A first ship that was cut off can leave copies of files that the game still has.
    std::set<Digest> unnamed;
    for (const FolderEntry& entry : listFolder(store.versionsFolder())) {
        if (isDigest(entry.name)) unnamed.insert(entry.name);
    }
    for (const std::string& name : scanFolder(store.home()).files) {
        if (!unnamed.empty()) unnamed.erase(digestOfFile(below(store.home(), name)));
    }
    if (unnamed.empty()) return;
    fail(
        "{} is missing, and with it the names of the earlier versions that are kept in {}. Put it back, or copy the "
        "originals from there by hand",
        pathText(store.historyFile()), pathText(store.versionsFolder()));
}

}  // namespace

Plan planUndo(const std::shared_ptr<const HistoryView>& history, const Feedback& feedback) {
    std::optional<ListedShip> ship = history->lastOf(history->history().ships);
    if (!ship) {
        history->warnOfTrouble(feedback);
        failWith(history->history().ledger.files.empty() ? Remedy::None : Remedy::Restore, "there is no ship to undo");
    }
    return planStep(history, {true, std::move(*ship)}, feedback);
}

Plan planRedo(const std::shared_ptr<const HistoryView>& history, const Feedback& feedback) {
    std::optional<ListedShip> ship = history->lastOf(history->history().undone);
    if (!ship) fail("there is no ship to redo. Only what was undone since the last ship can be brought back");
    return planStep(history, {false, std::move(*ship)}, feedback);
}

Plan planRestore(const std::shared_ptr<const HistoryView>& history, const FileFilter& filter) {
    requireNoUnnamedVersions(*history);
    Plan plan = startRevertPlan(history, "restore");
    const Scope& scope = history->scope();
    std::vector<std::string> known = scope.file.empty() ? scanFolder(scope.folder).files : std::vector{scope.file};
    for (const auto& [name, tracked] : plan.ledger.files) {
        if (!history->inScope(name)) continue;
        known.push_back(history->shownName(name));
        if (!filter.admits(known.back())) continue;
        plan.restored.insert(name);
        const Digest present = digestOfFile(history->pathOf(name));
        if (present == tracked.original) continue;
        if (present != tracked.shipped || tracked.foreign) plan.replacesForeign.insert(name);
        plan.files.push_back(copyOfVersion(plan, name, present, tracked.original));
    }
    filter.requireKnown({known.begin(), known.end()});
    objectToReplacingForeign(plan);
    if (history->history().isLost && !plan.objections.empty())
        plan.objections.insert(plan.objections.begin(), pathText(history->store().historyFile()) + " is missing");
    plan.ledger.resetFiles(plan.restored);
    if (filter.only.empty() && filter.except.empty()) plan.ledger.stack.dropEmptyMods();
    plan.changesLayers = plan.ledger.stack != history->history().ledger.stack;
    return plan;
}

void completeRestore(Plan& restore, const std::function<WorkspacePointer()>& open, const Feedback& feedback) {
    try {
        ModListChange change(open());
        change.stack().restoreFiles(restore.restored);
        if (restore.ledger.stack.mods().empty()) change.stack().dropEmptyMods();
        Plan whole = change.plan(restore.title, feedback);
        restore.effects = std::move(whole.effects);
        const bool isSameHistory = whole.history->fingerprint() == restore.history->fingerprint();
        if (restore.ledger.stack.mods().empty() || !isSameHistory || !whole.objections.empty()) return;

        // The restored files are still copied from their originals, which needs nothing but those.
        restore.ledger = std::move(whole.ledger);
        restore.ledger.resetFiles(restore.restored);
        restore.workspace = whole.workspace;
        restore.notes = std::move(whole.notes);
        for (FilePlan& file : whole.files) {
            if (!restore.restored.contains(file.name)) restore.files.push_back(std::move(file));
        }
    } catch (const Error& error) {
        restore.notes.push_back(fmt::format("the values that this changes cannot be listed: {}", error.what()));
    }
}

}  // namespace lupatch
