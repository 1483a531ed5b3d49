// history, undo, redo and restore
#include "app/revert.h"
#include "base/text.h"
#include "commands/shipment.h"
#include "table.h"

namespace lupatch::cli {
namespace {

constexpr Parameter kForce{"--force", "Also replace files that another program changed, keeping a copy of each"};
constexpr size_t kValuesShownForAShip = 8;

std::vector<std::string> shownFilesOf(const HistoryView& view, const ShipRecord& ship) {
    std::vector<std::string> files;
    for (const ShippedFile& file : ship.files) files.push_back(view.shownName(file.name));
    return files;
}

Json shipJson(const ShipRecord& ship, const std::vector<std::string>& files) {
    Json result = {
        {"number", ship.number}, {"time", replaceAll(timeText(ship.time), " ", "T") + "Z"}, {"command", ship.title}};
    for (const char* list : {"changes", "added", "removed", "code"}) result[list] = Json::array();
    for (const Change& value : ship.values) {
        result[!value.before  ? "added"
               : !value.after ? "removed"
                              : "changes"]
            .push_back({{"name", value.scriptName},
                        {"cell", value.cell.empty() ? Json() : Json(value.cell)},
                        {"old_text", value.before ? Json(value.before->text) : Json()},
                        {"text", value.after ? Json(value.after->text) : Json()},
                        {"copies", value.copies.size()}});
    }
    for (const Change& code : ship.code) result["code"].push_back({{"script", code.name()}, {"diff", code.diff}});
    result["files"] = files;
    return result;
}

int runHistory(Call& call) {
    const HistoryView view(Scope::of(call.path("GAME")));
    view.warnOfTrouble(call.console.feedback());
    Json list = Json::array();
    Table table({">SHIP", "TIME (UTC)", "COMMAND", "FILES"});
    for (const ShipRecord& ship : call.has("--undone") ? view.undoneShips() : view.ships()) {
        const std::vector<std::string> files = shownFilesOf(view, ship);
        list.push_back(shipJson(ship, files));
        table.add({std::to_string(ship.number), timeText(ship.time), ship.title, listSome(files, 3)});
        for (const Change& code : ship.code) table.addDetail("the code of " + code.name());
        for (const Change& value : std::span(ship.values).first(std::min(ship.values.size(), kValuesShownForAShip)))
            table.addDetail(fmt::format("{}: {} -> {}", value.name(), value.beforeText(), value.afterText()));
        if (ship.values.size() > kValuesShownForAShip)
            table.addDetail(fmt::format("and {} more", ship.values.size() - kValuesShownForAShip));
    }
    if (call.has("--json")) {
        call.console.json(list);
        return kSuccess;
    }
    table.print(call.console);
    if (list.empty()) call.console.line("No ships.");
    if (const size_t undone = view.history().undone.size(); undone != 0)
        call.console.line("'lupatch redo' can bring back {}.", counted(undone, "ship"));
    if (const size_t setAside = view.history().setAside.size(); setAside != 0)
        call.console.line(
            "{} undone before a later one. --undone lists them, and 'lupatch redo --ship N' makes one again.",
            counted(setAside, "ship was", "ships were"));
    for (const KeptVersion& kept : view.history().kept) {
        call.console.line("{} of {} is kept as {}",
                          kept.isEarlierOriginal ? "An earlier edition" : "Another program's version",
                          view.shownName(kept.file), pathText(view.versionFile(kept.digest)));
    }
    return kSuccess;
}

/// Locks the game unless it is a dry run, and delivers the plan that `makePlan` makes of its history.
Plan revertGame(Call& call, const std::function<Plan(const std::shared_ptr<const HistoryView>&)>& makePlan) {
    const Scope scope = Scope::of(call.path("GAME"));
    const Delivery delivery = deliveryOf(call);
    std::optional<Writer> writer;
    if (!delivery.dryRun) writer.emplace(scope, call.console.feedback());
    Plan plan = makePlan(writer ? writer->view() : std::make_shared<const HistoryView>(scope));
    deliver(plan, delivery, call.console.feedback(), writer ? &*writer : nullptr);
    return plan;
}

int runHistoryStep(Call& call, bool isUndo) {
    const Plan plan = revertGame(call, [&](const auto& history) {
        return isUndo ? planUndo(history, call.console.feedback()) : planRedo(history, call.console.feedback());
    });
    const ShipRecord& ship = plan.step.value().ship.record;
    const std::vector<std::string> files = shownFilesOf(*plan.history, ship);
    if (call.has("--json")) {
        Json result = shipJson(ship, files);
        result["dry_run"] = call.has("--dry-run");
        call.console.json(result);
        return kSuccess;
    }
    for (const Change& code : ship.code)
        printDiff(call.console, fmt::format("--- {}{}", code.name(), isUndo ? ", where this is taken back:" : ""),
                  code.diff);
    Table table({"NAME", ">OLD", "", ">NEW"});
    for (const Change& value : ship.values) {
        const Change shown = isUndo ? value.reversed() : value;
        table.add({shown.name(), shown.beforeText(), "->", shown.afterText()});
    }
    table.print(call.console);
    const char* done = isUndo ? "Took back" : "Brought back";
    if (call.has("--dry-run")) done = isUndo ? "Dry run: would take back" : "Dry run: would bring back";
    call.console.line("{} ship {} ({}) in {}{}{}", done, ship.number, ship.title, counted(files.size(), "file"),
                      files.empty() ? "" : ": ", listSome(files));
    return kSuccess;
}

int runRedo(Call& call) {
    if (!call.has("--ship")) return runHistoryStep(call, false);
    const std::optional<Number> number = Number::parse(call.text("--ship"));
    if (!number || number->kind() != Kind::Integer || number->isNegative())
        throw WrongCall("--ship takes a ship's number");
    Shipment shipment(call);
    return shipment.finish(planRepeat(shipment.workspace(), number->bits(), call.console.feedback()));
}

int runReapply(Call& call) {
    Shipment shipment(call);
    return shipment.finish({}, "reapply");
}

int runRestore(Call& call) {
    const Plan plan = revertGame(call, [&](const std::shared_ptr<const HistoryView>& history) {
        Plan restore = planRestore(history, fileFilter(call));
        const auto open = [&] { return std::make_shared<const Workspace>(history, Catalog::load(), Feedback()); };
        if (std::ranges::any_of(restore.ledger.stack.mods(), &LayerInfo::dependsOnModsBelow, &Layer::info))
            completeRestore(restore, open, call.console.feedback());
        return restore;
    });
    const std::vector<std::string> files = plan.fileNames();
    if (call.has("--json")) {
        call.console.json({{"files", files}, {"dry_run", call.has("--dry-run")}});
    } else if (files.empty()) {
        call.console.line("Nothing to restore: no file differs from its original.");
    } else {
        call.console.line("{} {}: {}", call.has("--dry-run") ? "Dry run: would restore" : "Restored",
                          counted(files.size(), "file"), listSome(files));
    }
    return kSuccess;
}

}  // namespace

Commands historyCommands() {
    return {
        {"history",
         "List past ships",
         {kGame, {"--undone", "List those that were undone"}, kJson},
         {"sample-game"},
         runHistory},
        {"undo",
         "Take back the last ship",
         {kGame, kDryRun, kForce, kJson},
         {"sample-game"},
         [](Call& call) { return runHistoryStep(call, true); }},
        {"redo",
         "Bring back what undo took",
         {kGame,
          {"--ship", "Make this undone ship again, on top of the later ones", "NUMBER"},
          kDryRun,
          kForce,
          kVerbose,
          kJson},
         {"sample-game"},
         runRedo},
        {"reapply",
         "Put mods and your edits back into files that an update replaced",
         withShipOptions({kGame, kLevel}),
         {"sample-game"},
         runReapply},
        {"restore",
         "Bring back the original files",
         {kGame, kOnly, kExcept, kDryRun, kForce, kJson},
         {"sample-game --only copbear", "sample-game"},
         runRestore},
    };
}

}  // namespace lupatch::cli
