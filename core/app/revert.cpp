#include "app/revert.h"

#include "app/mod_list.h"
#include "base/text.h"
#include "store/editions.h"
#include "store/guards.h"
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

FilePlan removalOf(const Plan& plan, const std::string& name, const Digest& present) {
    return {name, {plan.history->shownName(name), plan.history->pathOf(name)}, present};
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

/// True if no other program has touched the file. A ship that built on a version that was not ours was undone to that
/// version, of which the ledger knows nothing.
bool isAsExpected(const HistoryStep& step, const ShippedFile& file, const TrackedFile& tracked, const Digest& present) {
    if (!step.isUndo && present == file.before) return true;
    const auto& files = step.ship.record.before.files;
    const auto earlier = files.find(file.name);
    const bool builtOnForeign = earlier != files.end() && earlier->second.shipped != file.before;
    return (step.isUndo || !builtOnForeign) && present == tracked.shipped;
}

Plan planStep(const std::shared_ptr<const HistoryView>& history, HistoryStep step, const Feedback& feedback) {
    Plan plan = startRevertPlan(history, step.isUndo ? "undo" : "redo");
    const ShipRecord& ship = step.ship.record;
    replacePart(plan.ledger, step.isUndo ? ship.after : ship.before, step.isUndo ? ship.before : ship.after);

    ScriptComputer computer([&](const Blob& blob) { return history->readBlob(blob); });
    const std::map<ScriptKey, ScriptClaims> claims = claimsOf(plan.ledger.stack);
    BuildContext context{*plan.catalog, computer, history.get(), claims, recordWinnersOf(plan.ledger.stack)};
    for (size_t i = 0; i < ship.files.size(); ++i) {
        const ShippedFile& file = ship.files[i];
        const fs::path path = history->pathOf(file.name);
        const Digest present = digestOfFile(path);
        const Digest& wanted = step.isUndo ? file.before : file.after;
        if (present == wanted) continue;
        const Ledger& ledger = history->history().ledger;
        if (!ledger.files.contains(file.name)) {
            plan.replacesForeign.insert(file.name);
        } else if (!isAsExpected(step, file, ledger.files.at(file.name), present)) {
            if (isNewEdition(*history, ledger, file.name, present, *plan.catalog)) {
                fail(
                    "ship {} was made for the earlier {}, which has been replaced since, as by an update of the game. "
                    "It cannot be {}",
                    ship.number, history->shownName(file.name), step.isUndo ? "undone" : "brought back");
            }
            plan.replacesForeign.insert(file.name);
        }
        if (wanted.empty()) {
            // If the ship only brought back a file of the game that was missing, nobody wants it to be missing again.
            if (plan.ledger.files.at(file.name).isAdded) plan.files.push_back(removalOf(plan, file.name, present));
            continue;
        }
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
    if (step.isUndo && ship.title.starts_with(kTitleOfSaving))
        plan.notes.emplace_back(
            "this makes the saved edits your own again, and a further undo takes them back. They stay in the mod's "
            "folder until you delete them there");
    plan.changesLayers = true;
    plan.step = std::move(step);
    return plan;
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
    if (!ship)
        fail(
            "there is no ship to redo. What was undone before the last ship is listed in the history, and is made "
            "again by its number");
    return planStep(history, {false, std::move(*ship)}, feedback);
}

Plan planRepeat(const WorkspacePointer& workspace, uint64_t number, const Feedback& feedback) {
    const HistoryView& history = *workspace->history();
    const std::vector<ShipRecord> ships = history.undoneShips();
    const auto ship = std::ranges::find(ships, number, &ShipRecord::number);
    if (ship == ships.end()) fail("no ship with the number {} has been undone", number);
    for (const auto& [name, file] : ship->after.files) {
        const auto now = workspace->ledger().files.find(name);
        if (!file.isAdded && now != workspace->ledger().files.end() && now->second.original != file.original)
            fail("ship {} was made for the earlier {}, which has been replaced since", number, history.shownName(name));
        const auto before = ship->before.files.find(name);
        if (!file.foreign && file.base != (before == ship->before.files.end() ? file.original : before->second.base) &&
            file.base != file.original)
            fail("ship {} replaced {} as a whole. That file is kept as {}", number, history.shownName(name),
                 pathText(history.versionFile(file.base)));
    }
    ModListChange change(workspace);
    const ChangeSet ownBefore = change.stack().own();
    Ledger ledger{.stack = std::move(change.stack())};
    replacePart(ledger, {.layers = ship->before.layers}, {.layers = ship->after.layers, .order = ship->after.order});
    change.stack() = std::move(ledger.stack);
    for (Layer& mod : change.stack().mods()) mod.info.resolvedOver.clear();

    // The user's layer has one change of code for each script, so the ship's takes the place of any later one.
    std::set<std::string> lost;
    for (const auto& [script, code] : ownBefore.without(change.stack().own()).code) {
        const auto replacesIt = [&, &key = script, &present = code](const LedgerPart::LayerAt& entry) {
            return entry.layer.changes.code.contains(key) && entry.layer.changes.code.at(key).id() == present.id();
        };
        if (std::ranges::none_of(ship->before.layers, replacesIt)) lost.insert(code.name);
    }
    Plan plan = change.plan(fmt::format("redo {} ({})", number, ship->title), feedback);
    if (!lost.empty())
        plan.objections.push_back("going ahead replaces the code that you have since written in " +
                                  listSome({lost.begin(), lost.end()}));
    return plan;
}

Plan planRestore(const std::shared_ptr<const HistoryView>& history, const FileFilter& filter) {
    requireOriginalsKnown(*history);
    Plan plan = startRevertPlan(history, "restore");
    const Scope& scope = history->scope();
    std::vector<std::string> known = scope.file.empty() ? scanFolder(scope.folder).files : std::vector{scope.file};
    std::vector<KeptVersion> earlierOriginals;
    for (auto& [name, tracked] : plan.ledger.files) {
        if (!history->inScope(name)) continue;
        known.push_back(history->shownName(name));
        if (!filter.admits(known.back())) continue;
        plan.restored.insert(name);
        const Digest present = digestOfFile(history->pathOf(name));
        if (isNewEdition(*history, history->history().ledger, name, present, *plan.catalog)) {
            earlierOriginals.push_back({name, tracked.original});
            tracked = TrackedFile::untouched(present);
        }
        if (present == tracked.withoutLayers().shipped) continue;
        if (present != tracked.shipped || tracked.foreign) plan.replacesForeign.insert(name);
        plan.files.push_back(tracked.isAdded ? removalOf(plan, name, present)
                                             : copyOfVersion(plan, name, present, tracked.original));
    }
    filter.requireKnown({known.begin(), known.end()});
    objectToReplacingForeign(plan);
    if (history->history().isLost && !plan.objections.empty())
        plan.objections.insert(plan.objections.begin(), pathText(history->store().historyFile()) + " is missing");
    plan.ledger.resetFiles(plan.restored);
    if (filter.only.empty() && filter.except.empty()) plan.ledger.stack.dropEmptyMods();
    plan.changesLayers = plan.ledger.stack != history->history().ledger.stack || !earlierOriginals.empty();
    std::ranges::copy_if(history->history().kept, std::back_inserter(earlierOriginals),
                         &KeptVersion::isEarlierOriginal);
    for (const KeptVersion& version : earlierOriginals) {
        if (!plan.restored.contains(version.file) || plan.ledger.files.at(version.file).original == version.digest)
            continue;
        plan.notes.push_back(
            fmt::format("{} stays as the game's update left it. To have the original from before that, copy {} over it",
                        history->shownName(version.file), pathText(history->versionFile(version.digest))));
    }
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
        const bool losesSomething = whole.objections.size() > restore.effects.hangs.size();
        if (restore.ledger.stack.mods().empty() || !isSameHistory || losesSomething) return;

        // The restored files are still copied from their originals, which needs nothing but those.
        for (const std::string& name : restore.restored) whole.ledger.files[name] = restore.ledger.files.at(name);
        restore.ledger = std::move(whole.ledger);
        restore.ledger.resetFiles(restore.restored);
        restore.workspace = whole.workspace;
        restore.notes.insert(restore.notes.end(), whole.notes.begin(), whole.notes.end());
        for (FilePlan& file : whole.files) {
            if (!restore.restored.contains(file.name)) restore.files.push_back(std::move(file));
        }
    } catch (const Error& error) {
        restore.notes.push_back(fmt::format("the values that this changes cannot be listed: {}", error.what()));
    }
}

}  // namespace lupatch
