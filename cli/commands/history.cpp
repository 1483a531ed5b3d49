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
    for (const ShipRecord& ship : view.ships()) {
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
    for (const KeptVersion& kept : view.history().kept) {
        call.console.line("Another program's version of {} is kept as {}", view.shownName(kept.file),
                          pathText(view.versionFile(kept.digest)));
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
        {"history", "List past ships", {kGame, kJson}, {"sample-game"}, runHistory},
        {"undo",
         "Take back the last ship",
         {kGame, kDryRun, kForce, kJson},
         {"sample-game"},
         [](Call& call) { return runHistoryStep(call, true); }},
        {"redo",
         "Bring back what undo took",
         {kGame, kDryRun, kForce, kJson},
         {"sample-game"},
         [](Call& call) { return runHistoryStep(call, false); }},
        {"restore",
         "Bring back the original files",
         {kGame, kOnly, kExcept, kDryRun, kForce, kJson},
         {"sample-game --only copbear", "sample-game"},
         runRestore},
    };
}

}  // namespace lupatch::cli
